// Grids of cells: a layer, a stamp or the clipboard.

import { boundsOf, contains, intersect, type Point, type Rect, type Size } from "../../ui/raster";
import type { Grid } from "../format/cells";

// The flags in the top bits of a cell.
export const FLIP_X = 0x80000000;
export const FLIP_Y = 0x40000000;
export const TURNED = 0x20000000;
export const GID_MASK = 0x0fffffff;

export function blankGrid({ width, height }: Size): Grid {
  return { width, height, cells: new Uint32Array(width * height) };
}

export function gridOf(size: Size, cellAt: (x: number, y: number) => number): Grid {
  const grid = blankGrid(size);
  return { ...grid, cells: grid.cells.map((_, i) => cellAt(i % size.width, Math.floor(i / size.width))) };
}

export function copyOf(grid: Grid): Grid {
  return { ...grid, cells: grid.cells.slice() };
}

/** Is 0 outside the grid. */
export function cellAt(grid: Grid, x: number, y: number): number {
  return contains(grid, { x, y }) ? grid.cells[y * grid.width + x] : 0;
}

export function cropped(grid: Grid, part: Rect): Grid {
  return gridOf(part, (x, y) => cellAt(grid, part.x + x, part.y + y));
}

export function flipped(grid: Grid, flag: typeof FLIP_X | typeof FLIP_Y): Grid {
  return gridOf(grid, (x, y) => {
    const cell = flag === FLIP_X ? cellAt(grid, grid.width - 1 - x, y) : cellAt(grid, x, grid.height - 1 - y);
    return cell && cell ^ flag;
  });
}

function isBlank(grid: Grid): boolean {
  return grid.cells.every((cell) => cell === 0);
}

/** Changes target, within a part of it. The empty cells of a stamp leave what is under them, unless it has no others. */
export function copyInto(target: Grid, stamp: Grid, corner: Point, within: Rect = boundsOf(target)): void {
  const part = intersect(intersect({ ...corner, width: stamp.width, height: stamp.height }, within), boundsOf(target));
  const erases = isBlank(stamp);
  for (let y = part.y; y < part.y + part.height; y++) {
    for (let x = part.x; x < part.x + part.width; x++) {
      const cell = stamp.cells[(y - corner.y) * stamp.width + x - corner.x];
      if (cell !== 0 || erases) {
        target.cells[y * target.width + x] = cell;
      }
    }
  }
}

/** Returns a grid with some of its cells taken from a stamp that repeats from a corner. */
export function patterned(grid: Grid, points: readonly Point[], stamp: Grid, corner: Point): Grid {
  const result = copyOf(grid);
  const erases = isBlank(stamp);
  const wrap = (at: number, size: number) => ((at % size) + size) % size;
  for (const { x, y } of points) {
    const cell = cellAt(stamp, wrap(x - corner.x, stamp.width), wrap(y - corner.y, stamp.height));
    if (cell !== 0 || erases) {
      result.cells[y * grid.width + x] = cell;
    }
  }
  return result;
}

export function cleared(grid: Grid, part: Rect): Grid {
  const result = copyOf(grid);
  copyInto(result, blankGrid(part), part);
  return result;
}
