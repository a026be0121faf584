/** Apart from dates.ts, which the home page would otherwise load whole. */
let clockError = 0;

/** For a browser, whose own clock may be anywhere: the milliseconds to add to it. */
export function correctClock(by: number): void {
  clockError = by;
}

export function correctedNow(): Date {
  return new Date(Date.now() + clockError);
}
