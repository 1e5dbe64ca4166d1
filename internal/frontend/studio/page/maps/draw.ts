import { SCREEN } from "../project/machine";
import { drawGrid, drawOutline, type View } from "../ui/board";
import { boundsOf, type Rect } from "../ui/raster";
import { aroundObject, drawLabel, drawLabels, drawObject, drawSelected } from "./draw-objects";
import { drawCells, LayerDrawing } from "./draw-tiles";
import { type Layer, pixelSize } from "./model/map";
import { canResize } from "./model/objects";
import { imageOf } from "./model/tilesets";
import { newObjectAt } from "./object-tools";
import { drawTile, pictureOf } from "./pictures";
import { dimsOthers, objectTool, type Session, showsGrid, showsScreen } from "./session";
import { ghostOf, pixelsOf } from "./tile-tools";

const ACCENT = "#42c6ef";
const GHOST_ALPHA = 0.65;
/** How far outside the view an object's label may start, in CSS pixels. */
const LABEL_ROOM = 100;

/** The drawings of the layers of the map that was drawn last. */
let drawings = new Map<string, LayerDrawing>();

/** Returns all that the canvas shows, which may be more than the map. */
function seenOf(context: CanvasRenderingContext2D): Rect {
  const { a: scale, e, f } = context.getTransform();
  return { x: -e / scale, y: -f / scale, width: context.canvas.width / scale, height: context.canvas.height / scale };
}

function objectsSeen(context: CanvasRenderingContext2D, view: View, session: Session, layer: Layer) {
  const { x, y, width, height } = seenOf(context);
  const room = LABEL_ROOM / view.zoom;
  const isSeen = (box: Rect) =>
    box.x < x + width + room && box.y < y + height + room && box.x + box.width > x - room && box.y + box.height > y - room;
  return session.objectsIn(layer).filter(({ box }) => isSeen(box));
}

function drawLayer(context: CanvasRenderingContext2D, view: View, session: Session, layer: Layer): void {
  context.save();
  context.globalAlpha = layer.opacity * (dimsOthers.value && layer !== session.layer ? 0.25 : 1);
  for (const object of objectsSeen(context, view, session, layer)) {
    drawObject(context, view, object);
  }
  context.translate(layer.offset.x, layer.offset.y);
  if (layer.grid) {
    drawings.get(layer.key)?.draw(context, seenOf(context), layer.grid, session.map.cell, session.tilesets);
  }
  const image = layer.kind === "image" && imageOf(layer.part, session.path);
  const picture = image && pictureOf(image);
  if (picture) {
    context.drawImage(picture, 0, 0);
  }
  context.restore();
}

function drawGuides(context: CanvasRenderingContext2D, view: View, session: Session): void {
  const { map, layer } = session;
  if (showsGrid.value) {
    drawGrid(context, view, map.cell, "#ffffff24");
  }
  drawOutline(context, view, boundsOf(pixelSize(map)), { colour: "#74749c" });
  if (showsScreen.value) {
    drawGrid(context, view, SCREEN, "#ffd64260");
    Object.assign(context, { strokeStyle: "#ffd642", lineWidth: 1 / view.zoom }).strokeRect(0, 0, SCREEN.width, SCREEN.height);
    drawLabel(context, view, { x: 22 / view.zoom, y: -2 / view.zoom }, "Screen", "#ffd642");
  }
  if (layer?.shown) {
    drawLabels(context, view, [...session.selectedObjects, ...objectsSeen(context, view, session, layer)].slice(0, 500));
  }
}

function drawTileTool(context: CanvasRenderingContext2D, view: View, session: Session, layer: Layer): void {
  const { stamp, corners } = ghostOf(session);
  for (const corner of corners) {
    const box = pixelsOf(session, layer, { ...stamp, ...corner });
    context.save();
    context.globalAlpha = GHOST_ALPHA;
    context.translate(box.x, box.y);
    drawCells(context, stamp, boundsOf(stamp), session.map.cell, session.tilesets);
    context.restore();
    if (corner === corners.at(-1)) {
      drawOutline(context, view, box, { colour: ACCENT });
    }
  }
  if (session.selection) {
    const box = pixelsOf(session, layer, session.selection);
    Object.assign(context, { fillStyle: `${ACCENT}24` }).fillRect(box.x, box.y, box.width, box.height);
    drawOutline(context, view, box, { dashed: true });
  }
}

function drawObjectTool(context: CanvasRenderingContext2D, view: View, session: Session): void {
  const selected = session.selectedObjects;
  for (const object of selected) {
    drawSelected(context, view, object.box, objectTool.value === "select" && selected.length === 1 && canResize(object));
  }
  const pointer = session.pointer.value;
  const ghost = pointer && !session.band.value && newObjectAt(session, pointer, false);
  if (ghost) {
    context.globalAlpha = GHOST_ALPHA;
    if (ghost.tile) {
      drawTile(context, ghost.tile, ghost.gid ?? 0, ghost.box);
    }
    drawOutline(context, view, aroundObject(ghost.box, view.zoom), { colour: ACCENT });
    context.globalAlpha = 1;
  }
}

export function drawMap(context: CanvasRenderingContext2D, view: View, session: Session): void {
  const map = session.document.value;
  if (!map) {
    return;
  }
  drawings = new Map(map.layers.map(({ key }) => [key, drawings.get(key) ?? new LayerDrawing()]));
  const background = /^#(?:[\da-f]{2})?([\da-f]{6})$/i.exec(map.file.root.get("backgroundcolor") ?? "");
  if (background) {
    Object.assign(context, { fillStyle: `#${background[1]}` }).fillRect(0, 0, pixelSize(map).width, pixelSize(map).height);
  }
  for (const layer of map.layers.filter(({ shown }) => shown)) {
    drawLayer(context, view, session, layer);
  }
  drawGuides(context, view, session);
  const { layer } = session;
  if (layer?.shown && layer.kind === "tiles") {
    drawTileTool(context, view, session, layer);
  } else if (layer?.shown && layer.kind === "objects") {
    drawObjectTool(context, view, session);
  }
  if (session.band.value) {
    drawOutline(context, view, session.band.value, { dashed: true, colour: ACCENT });
  }
}
