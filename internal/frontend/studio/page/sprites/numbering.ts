// What the assembler makes of a picture: the number that each colour gets, and why it would refuse.

import { TILE_SIDE } from "../project/machine";
import { isOpaque, transparent, wordOf } from "./colour";
import { MOST_ENTRIES, PALETTE_LENGTH, type Rules, reorder, withEntry } from "./palette";
import { type Sheet, usedIndexes } from "./sheet";
import type { Use } from "./uses";

/** How many colours the console's palettes have together. */
const CONSOLE_COLOURS = 128;

const MOST_ASSET_BYTES = 65_535;

const BITMAP_HEADER_BYTES = 8;

/** Returns another of the project's pictures, if it can be read. */
export type Lookup = (path: string) => Sheet | undefined;

export interface Numbering {
  /** The console's number for each entry, if it gets one. */
  readonly numbers: readonly (number | undefined)[];
  /** The words of the palette asset. */
  readonly words: readonly number[];
  /** Why the build fails, as the end of a sentence about the picture. */
  readonly problem?: string;
}

export function rulesOf(use: Use | undefined): Rules {
  if (!use) {
    return { room: MOST_ENTRIES, zeroIsClear: false };
  }
  if (use.kind === "bitmap") {
    return { room: CONSOLE_COLOURS - (use.firstColour ?? 0), zeroIsClear: use.firstColour === 0 };
  }
  return { room: use.picture.indexed ? PALETTE_LENGTH : MOST_ENTRIES, zeroIsClear: use.picture.indexed };
}

/** Gives a true-colour picture the order of a bitmap, whose first colour is not transparent. */
export function inBitmapOrder(sheet: Sheet): Sheet {
  const [clear, ...solid] = sheet.palette.keys();
  return reorder(sheet, sheet.pixels.includes(clear) ? [...solid, clear] : solid);
}

export function asTheyAppear(sheet: Sheet): Numbering {
  const words = [0];
  for (const colour of usedIndexes(sheet).map((index) => sheet.palette[index])) {
    if (isOpaque(colour) && !words.includes(wordOf(colour), 1)) {
      words.push(wordOf(colour));
    }
  }
  const problem = words.length > PALETTE_LENGTH ? `has ${words.length - 1} colours, but a palette holds 15 and transparent` : undefined;
  return { numbers: numbersIn(sheet, words), words, problem };
}

function numbersIn(sheet: Sheet, words: readonly number[]): (number | undefined)[] {
  return sheet.palette.map((colour) => (isOpaque(colour) ? words.indexOf(wordOf(colour), 1) : 0)).map((n) => (n < 0 ? undefined : n));
}

function kept(sheet: Sheet): Numbering {
  const numbers = sheet.palette.map((colour, index) => (!isOpaque(colour) ? 0 : index < PALETTE_LENGTH ? index : undefined));
  const past = usedIndexes(sheet).find((index) => numbers[index] === undefined);
  const problem = sheet.trueColour
    ? "is not an indexed PNG, which indexed() needs"
    : past && `uses colour ${past}, but a palette holds only colours 0 to 15`;
  return { numbers, words: sheet.palette.slice(0, PALETTE_LENGTH).map(wordOf), problem: problem || undefined };
}

/** Where the first colour is an expression, the numbers count from it. */
function asBitmap(sheet: Sheet, first = 0): Numbering {
  const numbers = sheet.palette.map((colour, index) =>
    !isOpaque(colour) ? 0 : first + index < CONSOLE_COLOURS ? first + index : undefined,
  );
  const past = usedIndexes(sheet).find((index) => numbers[index] === undefined);
  const words = sheet.palette.slice(0, CONSOLE_COLOURS - first).map(wordOf);
  return { numbers, words, problem: past === undefined ? undefined : `uses colour ${first + past}, but the console's last is 127` };
}

const byItself = (sheet: Sheet, indexed: boolean) => (indexed ? kept(sheet) : asTheyAppear(sheet));

export function numberingOf(sheet: Sheet, use: Use, lookup: Lookup): Numbering {
  if (use.kind === "bitmap") {
    return asBitmap(sheet, use.firstColour);
  }
  const own = byItself(sheet, use.picture.indexed);
  const key = use.shared && lookup(use.shared.path);
  if (!use.shared || !key) {
    return own;
  }
  const { words, problem: keyProblem } = byItself(key, use.shared.indexed);
  const numbers = numbersIn(sheet, words).map((number, index) => (own.numbers[index] === 0 ? 0 : number));
  const lacking = usedIndexes(sheet).some((index) => numbers[index] === undefined);
  const problem = keyProblem
    ? `takes its colours from ${use.shared.path}, which ${keyProblem}`
    : lacking && `has a colour that ${use.shared.path} lacks`;
  return { numbers, words, problem: own.problem ?? (problem || undefined) };
}

function sizeProblem({ width, height }: Sheet, use: Use, colours: number): string | undefined {
  const cell = use.cell ?? { width: TILE_SIDE, height: TILE_SIDE };
  if (use.kind === "image" && (width % cell.width !== 0 || height % cell.height !== 0)) {
    return `is ${width}×${height} pixels, which does not divide into cells of ${cell.width}×${cell.height}`;
  }
  const bytes =
    use.kind === "image" ? (width * height) / 2 : use.kind === "bitmap" ? BITMAP_HEADER_BYTES + width * height + 2 * colours : 0;
  return bytes > MOST_ASSET_BYTES ? `takes ${bytes} bytes, but an asset holds ${MOST_ASSET_BYTES}` : undefined;
}

/** Returns a sentence, without its full stop, that says why a line does not build. */
export function problemOf(use: Use, lookup: Lookup): string | undefined {
  const sheet = lookup(use.picture.path);
  if (!sheet) {
    return undefined;
  }
  const numbering = numberingOf(sheet, use, lookup);
  const problem = numbering.problem ?? sizeProblem(sheet, use, numbering.words.length);
  return problem && `${use.picture.path} ${problem}`;
}

/** Reports whether a pixel's number in the console is another than its index. Any transparent one counts as 0. */
export function differs(sheet: Sheet, { numbers }: Numbering): boolean {
  return usedIndexes(sheet).some((index) => numbers[index] !== 0 && numbers[index] !== index);
}

/** Reports whether a colour that two versions both have gets another number in the second, as they appear. */
export function renumbers(before: Sheet, after: Sheet): boolean {
  const { words } = asTheyAppear(after);
  return asTheyAppear(before).words.some((word, number) => number > 0 && ![-1, number].includes(words.indexOf(word, 1)));
}

/** Reports whether `indexed()` would show the picture as it is. */
export function fitsIndexed(sheet: Sheet): boolean {
  return usedIndexes(sheet).every((index) => !isOpaque(sheet.palette[index]) || (index > 0 && index < PALETTE_LENGTH));
}

/** Reorders the palette so that each colour's index is the number that it gets as they appear. Unused entries follow. */
export function inOrderOfAppearance(original: Sheet): Sheet {
  const sheet = original.palette.every(isOpaque) ? withEntry(original, transparent) : original;
  const { numbers, words } = asTheyAppear(sheet);
  const firsts = words.map((_, number) => numbers.indexOf(number));
  const order = [...firsts, ...[...sheet.palette.keys()].filter((index) => !firsts.includes(index))];
  // Entry 0 is black, as it is without indexed(). In palette 0 it is the backdrop.
  const palette = [transparent, ...order.slice(1, MOST_ENTRIES).map((index) => sheet.palette[index])];
  return { ...sheet, palette, pixels: sheet.pixels.map((index) => numbers[index] ?? 0) };
}
