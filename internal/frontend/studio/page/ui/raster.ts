// Shapes on a grid of pixels or cells. Corners may come in any order, and points may lie outside the grid.

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Rect = Point & Size;

/** The steps of the arrow keys, by the ends of their names. */
export const ARROWS: Record<string, Point> = { Left: { x: -1, y: 0 }, Right: { x: 1, y: 0 }, Up: { x: 0, y: -1 }, Down: { x: 0, y: 1 } };

export function boundsOf({ width, height }: Size): Rect {
  return { x: 0, y: 0, width, height };
}

/** Returns the smallest rectangle that holds both cells. */
export function rectBetween(a: Point, b: Point): Rect {
  return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: Math.abs(a.x - b.x) + 1, height: Math.abs(a.y - b.y) + 1 };
}

export function contains({ x = 0, y = 0, width, height }: Size & Partial<Point>, at: Point): boolean {
  return at.x >= x && at.y >= y && at.x < x + width && at.y < y + height;
}

/** Returns what two rectangles share, which may have no width or no height. */
export function intersect(a: Rect, b: Rect): Rect {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.max(0, Math.min(a.x + a.width, b.x + b.width) - x);
  return { x, y, width, height: Math.max(0, Math.min(a.y + a.height, b.y + b.height) - y) };
}

/** Returns the cells from one end to the other, one for each step along the longer side. */
export function linePoints(from: Point, to: Point): Point[] {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  const along = (start: number, end: number, step: number) => start + Math.round(((end - start) * step) / (steps || 1));
  return Array.from({ length: steps + 1 }, (_, step) => ({ x: along(from.x, to.x, step), y: along(from.y, to.y, step) }));
}

export function rectanglePoints(a: Point, b: Point, filled: boolean): Point[] {
  const box = rectBetween(a, b);
  return shapePoints(box, filled, (x, y) => contains(box, { x, y }));
}

/** Returns the ellipse that touches each side of the rectangle between two corners. */
export function ellipsePoints(a: Point, b: Point, filled: boolean): Point[] {
  const box = rectBetween(a, b);
  // Measured from the middle in half cells. A little less than the full size keeps small circles round.
  const share = (at: number, start: number, size: number) => ((2 * (at - start) + 1 - size) / (size - 0.4)) ** 2;
  const onAxis = (at: number, start: number, size: number) => Math.abs(2 * (at - start) + 1 - size) <= 1;
  const inside = (x: number, y: number) =>
    contains(box, { x, y }) &&
    (onAxis(x, box.x, box.width) || onAxis(y, box.y, box.height) || share(x, box.x, box.width) + share(y, box.y, box.height) <= 1);
  return shapePoints(box, filled, inside);
}

function shapePoints(box: Rect, filled: boolean, inside: (x: number, y: number) => boolean): Point[] {
  const points: Point[] = [];
  for (let y = box.y; y < box.y + box.height; y++) {
    for (let x = box.x; x < box.x + box.width; x++) {
      if (inside(x, y) && (filled || !(inside(x - 1, y) && inside(x + 1, y) && inside(x, y - 1) && inside(x, y + 1)))) {
        points.push({ x, y });
      }
    }
  }
  return points;
}

/** Returns the cells within bounds that are joined to start by their sides, and have its value. */
export function floodPoints(start: Point, bounds: Rect, valueAt: (x: number, y: number) => unknown): Point[] {
  if (!contains(bounds, start)) {
    return [];
  }
  const wanted = valueAt(start.x, start.y);
  const seen = new Uint8Array(bounds.width * bounds.height);
  const points: Point[] = [];
  const visit = (x: number, y: number) => {
    const index = (y - bounds.y) * bounds.width + x - bounds.x;
    if (contains(bounds, { x, y }) && !seen[index] && valueAt(x, y) === wanted) {
      seen[index] = 1;
      points.push({ x, y });
    }
  };
  visit(start.x, start.y);
  for (const { x, y } of points) {
    visit(x - 1, y);
    visit(x + 1, y);
    visit(x, y - 1);
    visit(x, y + 1);
  }
  return points;
}
