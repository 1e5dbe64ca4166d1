/** Where the limits cross, the lower one holds. */
export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

/** Returns the numbers from 0 up to one before the count. */
export function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}
