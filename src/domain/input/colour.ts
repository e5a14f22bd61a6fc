/** As `#rrggbb`. Brand guides write a colour with or without the hash, in either case, and some with three digits. */
export function readColour(typed: string): string | null {
  const digits = typed
    .trim()
    .toLowerCase()
    .match(/^#?([\da-f]{3}|[\da-f]{6})$/)?.[1];
  return digits ? `#${digits.length === 3 ? digits.replace(/./g, '$&$&') : digits}` : null;
}
