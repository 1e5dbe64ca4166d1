export function percent(share: number): string {
  if (share > 0 && share < 0.001) {
    return "<0.1%";
  }
  return `${(100 * share).toFixed(share < 0.0995 ? 1 : 0)}%`;
}

/** Writes a whole number with its thousands apart. */
export function grouped(count: number): string {
  return Math.round(count).toLocaleString("en");
}
