import { memoized } from "../project/memoized";
import { boundsOf, intersect, type Point, type Rect, rectBetween, type Size } from "../ui/raster";
import type { Grid } from "./format/cells";
import { TURNED } from "./model/grid";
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

/** Returns the box around the cells in a part of a grid that differ from another grid's of its size, or from 0 without one. */
function changesIn(grid: Grid, other: Grid | undefined, { x: left, y: top, width, height }: Rect): Rect | undefined {
  const first = { x: Infinity, y: Infinity };
  const last = { x: -1, y: -1 };
  for (let y = top; y < top + height; y++) {
    for (let x = left, i = y * grid.width + left; x < left + width; x++, i++) {
      if (grid.cells[i] !== (other ? other.cells[i] : 0)) {
        first.x = Math.min(first.x, x);
        first.y = Math.min(first.y, y);
        last.x = Math.max(last.x, x);
        last.y = y;
      }
    }
  }
  return last.x < 0 ? undefined : rectBetween(first, last);
}

function grown({ x, y, width, height }: Rect, by: number): Rect {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

/** Patch is a square of a layer's picture. It has no canvas until there is something on it. */
class Patch {
  canvas?: OffscreenCanvas;
  #grid?: Grid;

  constructor(readonly corner: Point) {}

  /** Draws again what has changed. */
  update(grid: Grid, cell: Size, tilesets: readonly Tileset[]): void {
    if (grid === this.#grid) {
      return;
    }
    const { x, y } = this.corner;
    const reach = reachOf(tilesets, cell);
    const cellAt = (offset: number) => ({ x: Math.floor((x + offset) / cell.width), y: Math.floor((y + offset) / cell.height) });
    const cells = intersect(grown(rectBetween(cellAt(0), cellAt(PATCH - 1)), reach), boundsOf(grid));
    const changes = changesIn(grid, this.#grid, cells);
    this.#grid = grid;
    if (!changes) {
      return;
    }
    this.canvas ??= new OffscreenCanvas(PATCH, PATCH);
    const pen = this.canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
    const stale = grown(changes, reach);
    pen.save();
    pen.imageSmoothingEnabled = false;
    pen.translate(-x, -y);
    pen.beginPath();
    pen.rect(stale.x * cell.width, stale.y * cell.height, stale.width * cell.width, stale.height * cell.height);
    pen.clip();
    pen.clearRect(x, y, PATCH, PATCH);
    drawCells(pen, grid, intersect(grown(stale, reach), cells), cell, tilesets);
    pen.restore();
  }
}

/** LayerDrawing keeps what it has drawn of one tile layer. */
export class LayerDrawing {
  #patches = new Map<string, Patch>();
  #drawnWith: unknown[] = [];

  /** Draws what lies in a rectangle of the layer's pixels. */
  draw(context: CanvasRenderingContext2D, seen: Rect, grid: Grid, cell: Size, tilesets: readonly Tileset[]): void {
    imagesOf(tilesets).forEach(pictureOf); // so that it follows them even when it draws nothing new
    const drawnWith = [tilesets, picturesVersion.peek(), grid.width, grid.height];
    if (drawnWith.some((value, i) => value !== this.#drawnWith[i])) {
      this.#patches.clear();
      this.#drawnWith = drawnWith;
    }
    const part = intersect(seen, boundsOf({ width: grid.width * cell.width, height: grid.height * cell.height }));
    for (let y = Math.floor(part.y / PATCH) * PATCH; y < part.y + part.height; y += PATCH) {
      for (let x = Math.floor(part.x / PATCH) * PATCH; x < part.x + part.width; x += PATCH) {
        const patch = this.#patches.get(`${x},${y}`) ?? new Patch({ x, y });
        this.#patches.set(`${x},${y}`, patch);
        patch.update(grid, cell, tilesets);
        if (patch.canvas) {
          context.drawImage(patch.canvas, x, y);
        }
      }
    }
  }
}
