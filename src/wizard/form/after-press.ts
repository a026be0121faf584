let press: Promise<unknown> | undefined;

/** Notes that a finger or a button is down. A select's list swallows the `mouseup`, so a choice ends it too. */
export function notePress(): void {
  press ??= new Promise((resolve) => {
    for (const end of ['mouseup', 'change', 'keyup']) {
      addEventListener(end, () => setTimeout(resolve), { once: true, capture: true });
    }
  }).then(() => (press = undefined));
}

/** A message that appeared in the middle of a tap would move its target from under the thumb. */
export function afterPress(show: () => void): void {
  if (press) void press.then(show);
  else show();
}
