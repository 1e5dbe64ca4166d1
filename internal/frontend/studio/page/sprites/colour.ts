/** A palette's entry as a PNG stores it: red, green, blue and opacity, each from 0 to 255. */
export type Colour = readonly [red: number, green: number, blue: number, alpha: number];

/** The console's red, green and blue, each from 0 to {@link HIGHEST_LEVEL}. */
export type Levels = readonly [red: number, green: number, blue: number];

export const HIGHEST_LEVEL = 31;

export const transparent: Colour = [0, 0, 0, 0];

export const isOpaque = (colour: Colour): boolean => colour[3] >= 0x80;

export const levelsOf = ([red, green, blue]: Colour): Levels => [red >> 3, green >> 3, blue >> 3];

/** Returns the colour that the console's screen shows for some levels. */
export function fromLevels([red, green, blue]: Levels): Colour {
  const widen = (level: number) => (level << 3) | (level >> 2);
  return [widen(red), widen(green), widen(blue), 0xff];
}

export const onScreen = (colour: Colour): Colour => fromLevels(levelsOf(colour));

/** Returns the console's 15-bit colour word. */
export const wordOf = ([red, green, blue]: Colour): number => ((red >> 3) << 10) | ((green >> 3) << 5) | (blue >> 3);

/** Returns what the screen shows for a colour, as "#rrggbb". */
export function hexOf(colour: Colour): string {
  const parts = onScreen(colour).slice(0, 3);
  return `#${parts.map((part) => part.toString(16).padStart(2, "0")).join("")}`;
}

/** Reads three or six hex digits, with or without "#", as a colour of the console. */
export function parseHex(text: string): Colour | undefined {
  const digits = /^#?([0-9a-f]{3}|[0-9a-f]{6})$/i.exec(text.trim())?.[1];
  if (!digits) {
    return undefined;
  }
  const value = Number.parseInt(digits.length === 3 ? digits.replace(/./g, "$&$&") : digits, 16);
  return onScreen([value >> 16, (value >> 8) & 0xff, value & 0xff, 0xff]);
}

/** Says how different two colours look. The eye is most sensitive to green. */
export function distance(a: Colour, b: Colour): number {
  return 3 * (a[0] - b[0]) ** 2 + 4 * (a[1] - b[1]) ** 2 + 2 * (a[2] - b[2]) ** 2;
}
