// Changes to a picture's palette. None of them changes what a pixel looks like, unless it says so.

import { type Colour, distance, isOpaque, parseHex, transparent, wordOf } from "./colour";
import { type Sheet, usedIndexes } from "./sheet";

/** How many entries a palette of the console has, with transparent. */
export const PALETTE_LENGTH = 16;

/** How many entries a PNG's palette can have. */
export const MOST_ENTRIES = 256;

/** Four greys, then ramps of warm, green and blue colours. */
export const defaultPalette: readonly Colour[] = [
  transparent,
  ..."181021 4a4263 9c9cb5 fff7ef 6b214a de394a ff8c39 ffde5a 945231 f7b594 186b52 63c64a 29399c 399cef a56bde"
    .split(" ")
    .flatMap((hex) => [parseHex(hex) ?? transparent]),
];

/** Changes an entry, and so the pixels that have it. */
export const withColour = (sheet: Sheet, index: number, colour: Colour): Sheet => ({
  ...sheet,
  palette: sheet.palette.with(index, colour),
});

export const withEntry = (sheet: Sheet, colour: Colour): Sheet => ({ ...sheet, palette: [...sheet.palette, colour] });

/** Makes a palette of some entries, in the order given. The pixels of any other take the entry `others`. */
export function reorder(sheet: Sheet, order: readonly number[], others = order[0]): Sheet {
  const moved = sheet.palette.map((_, index) => order.indexOf(order.includes(index) ? index : others));
  return { ...sheet, pixels: sheet.pixels.map((index) => moved[index]), palette: order.map((index) => sheet.palette[index]) };
}

export function moveEntry(sheet: Sheet, from: number, to: number): Sheet {
  return reorder(sheet, [...sheet.palette.keys()].toSpliced(from, 1).toSpliced(to, 0, from));
}

/** Removes an entry, and gives its pixels another. */
export function removeEntry(sheet: Sheet, index: number, replacement: number): Sheet {
  return reorder(sheet, [...sheet.palette.keys()].toSpliced(index, 1), replacement);
}

/** Returns the one of some entries that looks most like a colour. */
export function nearest(palette: readonly Colour[], among: readonly number[], colour: Colour): number | undefined {
  return among.toSorted((a, b) => distance(palette[a], colour) - distance(palette[b], colour))[0];
}

/** Says which entries a picture may use, and which of them are clear. */
export interface Rules {
  /** One more than the last entry that pixels may have. */
  readonly room: number;
  /** Entry 0 is transparent whatever its colour, as under `indexed()`. */
  readonly zeroIsClear: boolean;
}

export function isClear(sheet: Sheet, index: number, rules: Rules): boolean {
  return (index === 0 && rules.zeroIsClear) || !isOpaque(sheet.palette[index]);
}

export function solidIndexes(sheet: Sheet, rules: Rules): number[] {
  return [...sheet.palette.keys()].filter((index) => !isClear(sheet, index, rules));
}

/** Returns the entry that erases, and the picture, whose palette gets such an entry if it had none. */
export function withBlank(sheet: Sheet, rules: Rules): { sheet: Sheet; blank: number } {
  const blank = sheet.palette.findIndex((_, index) => isClear(sheet, index, rules));
  if (blank >= 0) {
    return { sheet, blank };
  }
  if (sheet.palette.length < MOST_ENTRIES) {
    return { sheet: withEntry(sheet, transparent), blank: sheet.palette.length };
  }
  const used = usedIndexes(sheet);
  const spare = sheet.palette.findLastIndex((_, index) => !used.includes(index));
  return spare < 0 ? { sheet, blank: 0 } : { sheet: withColour(sheet, spare, transparent), blank: spare };
}

/**
 * Gives a piece of another picture the palette of this one, which takes the colours that it lacks while it has room.
 * The rest become the nearest that it has, and `approximated` counts them.
 */
export function adopt(target: Sheet, rules: Rules, piece: Sheet, pieceRules: Rules): { piece: Sheet; approximated: number } {
  let sheet = target;
  let approximated = 0;
  const moved: number[] = [];
  for (const index of usedIndexes(piece)) {
    const colour = piece.palette[index];
    const solid = solidIndexes(sheet, rules);
    const same = solid.filter((other) => wordOf(sheet.palette[other]) === wordOf(colour));
    if (isClear(piece, index, pieceRules)) {
      ({ sheet, blank: moved[index] } = withBlank(sheet, rules));
    } else if (same.length > 0) {
      moved[index] = same.includes(index) ? index : same[0];
    } else if (sheet.palette.length < rules.room) {
      moved[index] = sheet.palette.length;
      sheet = withEntry(sheet, colour);
    } else {
      const usable = solid.filter((other) => other < rules.room || usedIndexes(target).includes(other));
      moved[index] = nearest(sheet.palette, usable, colour) ?? 0;
      approximated++;
    }
  }
  return { piece: { ...piece, palette: sheet.palette, pixels: piece.pixels.map((index) => moved[index]) }, approximated };
}
