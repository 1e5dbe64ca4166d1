import { drawOutline, type View } from "../ui/board";
import type { Point, Rect } from "../ui/raster";
import type { MapObject } from "./model/objects";
import { drawTile } from "./pictures";

/** Sizes on the display, in CSS pixels. */
export const POINT_RADIUS = 5;
export const HANDLE_SIDE = 7;

/** Returns the colour that a class always has. */
export function classColour(name: string): string {
  const hash = [...name].reduce((hash, letter) => (hash * 31 + (letter.codePointAt(0) as number)) % 3607, 7);
  return name ? `oklch(82% 0.15 ${(hash * 47) % 360})` : "#c8c8dc";
}

function shapePath({ shape, frame, outline }: MapObject, zoom: number): Path2D {
  const path = new Path2D();
  if (shape === "point" || (outline.length === 4 && frame.width === 0 && frame.height === 0 && !shape.startsWith("poly"))) {
    path.arc(0, 0, POINT_RADIUS / zoom, 0, 2 * Math.PI);
  } else if (shape === "ellipse") {
    path.ellipse(frame.width / 2, frame.height / 2, Math.abs(frame.width / 2), Math.abs(frame.height / 2), 0, 0, 2 * Math.PI);
  } else {
    for (const { x, y } of shape === "polyline" ? outline : [...outline, outline[0]]) {
      path.lineTo(x, y);
    }
  }
  return path;
}

export function drawObject(context: CanvasRenderingContext2D, { zoom }: View, object: MapObject): void {
  const path = shapePath(object, zoom);
  const alpha = context.globalAlpha * (object.visible ? 1 : 0.35);
  context.save();
  context.translate(object.origin.x, object.origin.y);
  context.rotate((object.rotation * Math.PI) / 180);
  context.globalAlpha = alpha;
  if (object.tile) {
    drawTile(context, object.tile, object.gid, object.frame);
  } else {
    const colour = classColour(object.class || object.name);
    Object.assign(context, { strokeStyle: "#0008", lineWidth: 3.5 / zoom, lineJoin: "round" }).stroke(path);
    Object.assign(context, { strokeStyle: colour, lineWidth: 1.5 / zoom }).stroke(path);
    Object.assign(context, { fillStyle: colour, globalAlpha: object.shape === "polyline" ? 0 : alpha / 4 }).fill(path);
  }
  context.restore();
}

/** Writes a tag whose bottom edge has its middle at a point, in letters that do not grow with the zoom. */
export function drawLabel(context: CanvasRenderingContext2D, { zoom }: View, at: Point, text: string, colour: string): void {
  context.save();
  context.translate(at.x, at.y);
  context.scale(1 / zoom, 1 / zoom);
  Object.assign(context, { font: "600 10px system-ui, sans-serif", textAlign: "center", fillStyle: "#0b0b1ad0" });
  const width = context.measureText(text).width + 8;
  context.beginPath();
  context.roundRect(-width / 2, -14, width, 14, 3);
  context.fill();
  context.fillStyle = colour;
  context.fillText(text, 0, -3.5);
  context.restore();
}

/** Labels objects with their classes and names, in their order, and leaves out a label that would cover another. */
export function drawLabels(context: CanvasRenderingContext2D, view: View, objects: readonly MapObject[]): void {
  const taken: Rect[] = [];
  for (const { box, class: className, name } of objects) {
    const text = [className, name].filter(Boolean).join(" · ").slice(0, 30);
    const at = { x: box.x + box.width / 2, y: box.y - (box.height === 0 ? POINT_RADIUS + 3 : 4) / view.zoom };
    const room = { ...at, width: (7 * text.length + 8) / view.zoom, height: 14 / view.zoom };
    const covers = (other: Rect) => Math.abs(other.x - at.x) < (other.width + room.width) / 2 && Math.abs(other.y - at.y) < room.height;
    if (text && !taken.some(covers)) {
      taken.push(room);
      drawLabel(context, view, at, text, classColour(className || name));
    }
  }
}

/** The places of a box's handles, as fractions of its size. */
export const handles: readonly Point[] = [0, 0.5, 1]
  .flatMap((y) => [0, 0.5, 1].map((x) => ({ x, y })))
  .filter(({ x, y }) => x !== 0.5 || y !== 0.5);

/** Returns where a handle is. Handles lie just outside the box, so that a small object can still be dragged. */
export function handlePlace(box: Rect, handle: Point, zoom: number): Point {
  const out = (HANDLE_SIDE + 1) / zoom;
  return { x: box.x - out / 2 + handle.x * (box.width + out), y: box.y - out / 2 + handle.y * (box.height + out) };
}

/** Returns an object's box, or one around the circle that stands for a point. */
export function aroundObject(box: Rect, zoom: number): Rect {
  const margin = box.width === 0 && box.height === 0 ? (POINT_RADIUS + 2) / zoom : 0;
  return { x: box.x - margin, y: box.y - margin, width: box.width + 2 * margin, height: box.height + 2 * margin };
}

export function drawSelected(context: CanvasRenderingContext2D, view: View, box: Rect, withHandles: boolean): void {
  drawOutline(context, view, aroundObject(box, view.zoom), { dashed: true });
  const side = HANDLE_SIDE / view.zoom;
  Object.assign(context, { fillStyle: "#fff", strokeStyle: "#0b0b1a", lineWidth: 1 / view.zoom });
  for (const handle of withHandles ? handles : []) {
    const { x, y } = handlePlace(box, handle, view.zoom);
    context.fillRect(x - side / 2, y - side / 2, side, side);
    context.strokeRect(x - side / 2, y - side / 2, side, side);
  }
}
