import { TILE_SIDE } from "../project/machine";
import { boundsOf, contains, intersect, type Point, type Rect, type Size } from "../ui/raster";
import type { Colour } from "./colour";

/** A picture as indexes into its palette, row by row. No function changes one: each returns another. */
export interface Sheet extends Size {
  readonly pixels: Uint8Array;
  readonly palette: readonly Colour[];
  /** The file has no palette, so this one is in the order in which the assembler numbers the colours. */
  readonly trueColour?: boolean;
}

export function* pointsIn(area: Rect): Generator<Point> {
  for (let y = area.y; y < area.y + area.height; y++) {
    for (let x = area.x; x < area.x + area.width; x++) {
      yield { x, y };
    }
  }
}

export const indexAt = (sheet: Sheet, { x, y }: Point): number => sheet.pixels[y * sheet.width + x];

/** Makes a picture from the index of each pixel. */
export function generate({ width, height }: Size, palette: readonly Colour[], index: (x: number, y: number) => number): Sheet {
  const pixels = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      pixels[y * width + x] = index(x, y);
    }
  }
  return { width, height, pixels, palette };
}

/** Sets those of some pixels that are in the picture, and in an area of it if one is given. */
export function paint(sheet: Sheet, points: Iterable<Point>, index: number, within?: Rect): Sheet {
  const whole = boundsOf(sheet);
  const pixels = sheet.pixels.slice();
  for (const point of points) {
    if (contains(whole, point) && contains(within ?? whole, point)) {
      pixels[point.y * sheet.width + point.x] = index;
    }
  }
  return { ...sheet, pixels };
}

/** Copies an area. What is outside the picture gets the index `outside`, so this resizes too. */
export function crop(sheet: Sheet, area: Rect, outside: number): Sheet {
  const whole = boundsOf(sheet);
  return generate(area, sheet.palette, (x, y) => {
    const from = { x: area.x + x, y: area.y + y };
    return contains(whole, from) ? indexAt(sheet, from) : outside;
  });
}

/** Draws a piece over a picture of the same palette, except where the piece is clear. */
export function overlay(sheet: Sheet, piece: Sheet, at: Point, isClear: (index: number) => boolean): Sheet {
  const pixels = sheet.pixels.slice();
  const area = intersect(boundsOf(sheet), { ...boundsOf(piece), x: at.x, y: at.y });
  for (const { x, y } of pointsIn(area)) {
    const index = indexAt(piece, { x: x - at.x, y: y - at.y });
    if (!isClear(index)) {
      pixels[y * sheet.width + x] = index;
    }
  }
  return { ...sheet, pixels };
}

export const flipAcross = (sheet: Sheet): Sheet => generate(sheet, sheet.palette, (x, y) => indexAt(sheet, { x: sheet.width - 1 - x, y }));

export const flipDown = (sheet: Sheet): Sheet => generate(sheet, sheet.palette, (x, y) => indexAt(sheet, { x, y: sheet.height - 1 - y }));

/** Turns a picture a quarter clockwise. */
export function rotate(sheet: Sheet): Sheet {
  const turned = { width: sheet.height, height: sheet.width };
  return generate(turned, sheet.palette, (x, y) => indexAt(sheet, { x: y, y: sheet.height - 1 - x }));
}

export function isSame(a: Sheet, b: Sheet): boolean {
  return (
    a.width === b.width && a.height === b.height && `${a.palette}` === `${b.palette}` && a.pixels.every((index, i) => index === b.pixels[i])
  );
}

const usedByPixels = new WeakMap<Uint8Array, readonly number[]>();

/** Returns the indexes that pixels have, in the order in which they first appear. */
export function usedIndexes({ pixels }: Sheet): readonly number[] {
  // Most pixels are like the one before, and this runs at each step of a stroke.
  const used = usedByPixels.get(pixels) ?? [...new Set(pixels.filter((index, i) => i === 0 || index !== pixels[i - 1]))];
  usedByPixels.set(pixels, used);
  return used;
}

/** A picture's division into cells, which are numbered row by row. The last ones may be cut short. */
export class Cells {
  readonly across: number;
  readonly down: number;
  readonly count: number;
  readonly tilesEach: number;

  constructor(
    sheet: Size,
    readonly size: Size,
  ) {
    this.across = Math.ceil(sheet.width / size.width);
    this.down = Math.ceil(sheet.height / size.height);
    this.count = this.across * this.down;
    this.tilesEach = (size.width * size.height) / TILE_SIDE ** 2;
  }

  at({ x, y }: Point): number {
    return Math.floor(y / this.size.height) * this.across + Math.floor(x / this.size.width);
  }

  area(cell: number): Rect {
    const { width, height } = this.size;
    return { x: (cell % this.across) * width, y: Math.floor(cell / this.across) * height, width, height };
  }

  /** Returns the number of a pixel's tile, when the assembler cuts the picture into these cells. */
  tileAt({ x, y }: Point): number {
    const { width, height } = this.size;
    const inside = Math.floor((y % height) / TILE_SIDE) * (width / TILE_SIDE) + Math.floor((x % width) / TILE_SIDE);
    return this.at({ x, y }) * this.tilesEach + inside;
  }
}
