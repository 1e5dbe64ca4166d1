import { intersect, type Rect, type Size } from "../ui/raster";
import type { Grid } from "./format/cells";
import { memoized } from "./format/part";
import { boundsOf, TURNED } from "./model/grid";
import { type Tileset, tileOf } from "./model/tilesets";
import { drawTile, type Pen, pictureOf, picturesVersion } from "./pictures";

/** A layer is drawn in squares of this many pixels, which are kept until their cells change. */
const PATCH = 256;
const MOST_REACH = 16;

/** Draws a part of a grid. A cell that the console cannot show is marked in red. */
export function drawCells(pen: Pen, grid: Grid, part: Rect, cell: Size, tilesets: readonly Tileset[]): void {
  const { x: left, y: top, width, height } = intersect(part, boundsOf(grid));
  pen.fillStyle = "#ff707090";
  for (let y = top; y < top + height; y++) {
    for (let x = left; x < left + width; x++) {
      const value = grid.cells[y * grid.width + x];
      const tile = value === 0 ? undefined : tileOf(tilesets, value);
      if (tile) {
        // A tile stands on its cell's bottom left corner.
        const { source, set } = tile;
        drawTile(pen, tile, value, {
          ...source,
          x: x * cell.width + set.offset.x,
          y: (y + 1) * cell.height - source.height + set.offset.y,
        });
      }
      if (value !== 0 && (!tile || value & TURNED)) {
        pen.fillRect(x * cell.width + 1, y * cell.height + 1, cell.width - 2, cell.height - 2);
      }
    }
  }
}

const imagesOf = memoized((tilesets: readonly Tileset[]) => [
  ...new Set(tilesets.flatMap(({ tiles }) => [...tiles.values()].map(({ image }) => image))),
]);

/** Returns how many cells away from its own a tile may be seen. */
function reachOf(tilesets: readonly Tileset[], cell: Size): number {
  const reaches = tilesets.flatMap(({ tileSize, offset }) => [
    (tileSize.width + Math.abs(offset.x)) / cell.width - 1,
    (tileSize.height + Math.abs(offset.y)) / cell.height - 1,
  ]);
  return Math.min(MOST_REACH, Math.ceil(Math.max(0, ...reaches)));
}

/** Returns whether any cell in a part of a grid differs from that of another of its size, or from 0 without one. */
function differs(grid: Grid, other: Grid | undefined, { x, y, width, height }: Rect): boolean {
  for (let row = y; row < y + height; row++) {
    for (let i = row * grid.width + x, end = i + width; i < end; i++) {
      if (grid.cells[i] !== (other ? other.cells[i] : 0)) {
        return true;
      }
    }
  }
  return false;
}

/** LayerDrawing keeps what it has drawn of one tile layer. */
export class LayerDrawing {
  #patches = new Map<string, { grid: Grid; canvas?: OffscreenCanvas }>();
  #drawnWith: unknown[] = [];

  /** Draws what lies in a rectangle of the layer's pixels. */
  draw(context: CanvasRenderingContext2D, seen: Rect, grid: Grid, cell: Size, tilesets: readonly Tileset[]): void {
    imagesOf(tilesets).forEach(pictureOf); // so that it follows them even when it draws nothing new
    const drawnWith = [tilesets, picturesVersion.peek(), grid.width, grid.height];
    if (drawnWith.some((value, i) => value !== this.#drawnWith[i])) {
      this.#patches.clear();
      this.#drawnWith = drawnWith;
    }
    const reach = reachOf(tilesets, cell);
    const part = intersect(seen, boundsOf({ width: grid.width * cell.width, height: grid.height * cell.height }));
    for (let y = Math.floor(part.y / PATCH) * PATCH; y < part.y + part.height; y += PATCH) {
      for (let x = Math.floor(part.x / PATCH) * PATCH; x < part.x + part.width; x += PATCH) {
        const around = {
          x: Math.floor(x / cell.width) - reach,
          y: Math.floor(y / cell.height) - reach,
          width: Math.ceil(PATCH / cell.width) + 1 + 2 * reach,
          height: Math.ceil(PATCH / cell.height) + 1 + 2 * reach,
        };
        const cells = intersect(around, boundsOf(grid));
        const canvas = this.#patch(x, y, grid, cells, (pen) => drawCells(pen, grid, cells, cell, tilesets));
        if (canvas) {
          context.drawImage(canvas, x, y);
        }
      }
    }
  }

  #patch(x: number, y: number, grid: Grid, cells: Rect, draw: (pen: Pen) => void): OffscreenCanvas | undefined {
    const key = `${x},${y}`;
    const old = this.#patches.get(key);
    let canvas = old?.canvas;
    if (old?.grid !== grid && differs(grid, old?.grid, cells)) {
      canvas ??= new OffscreenCanvas(PATCH, PATCH);
      const pen = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
      pen.reset();
      pen.imageSmoothingEnabled = false;
      pen.translate(-x, -y);
      draw(pen);
    }
    this.#patches.set(key, { grid, canvas });
    return canvas;
  }
}
