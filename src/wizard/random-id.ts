/** 128 bits, in hex. */
export function randomId(): string {
  const hex = (byte: number): string => byte.toString(16).padStart(2, '0');
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), hex).join('');
}
