// What the mouse and the clipboard do to an object layer.

import { batch, signal } from "@preact/signals";
import type { Stroke } from "../ui/board";
import { notify } from "../ui/overlays";
import type { Point, Rect } from "../ui/raster";
import { HANDLE_SIDE, handlePlace, handles, POINT_RADIUS } from "./draw-objects";
import type { Part } from "./format/part";
import { shifted, tidy } from "./model/layers";
import type { Layer } from "./model/map";
import { addObject, addObjects, canResize, changeObjects, inBox, type MapObject, type NewObject } from "./model/objects";
import { tileOf } from "./model/tilesets";
import { objectTool, type Session, snaps } from "./session";

/** How far the pointer goes before a click becomes a drag, in CSS pixels. */
const SLACK = 3;

type Copied = { session: Session; objects: readonly MapObject[] };

export const objectClipboard = signal<Copied | null>(null);

/** Returns the size that places are multiples of. As in Tiled, Ctrl turns snapping the other way. */
function stepOf({ map }: Session, inverted: boolean): Point {
  return snaps.value === inverted ? { x: 1, y: 1 } : { x: map.cell.width, y: map.cell.height };
}

function snapped(at: Point, step: Point, round = Math.round): Point {
  return { x: round(at.x / step.x) * step.x, y: round(at.y / step.y) * step.y };
}

function inverts(event: PointerEvent): boolean {
  return event.ctrlKey || event.metaKey;
}

function spanning(a: Point, b: Point, extra: Point = { x: 0, y: 0 }): Rect {
  return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: Math.abs(a.x - b.x) + extra.x, height: Math.abs(a.y - b.y) + extra.y };
}

function touches(a: Rect, b: Rect, slack = 0): boolean {
  return a.x - slack <= b.x + b.width && b.x - slack <= a.x + a.width && a.y - slack <= b.y + b.height && b.y - slack <= a.y + a.height;
}

/** Returns the object that a click would add. */
export function newObjectAt(session: Session, at: Point, inverted: boolean): NewObject | undefined {
  const step = stepOf(session, inverted);
  const corner = snapped(at, step, Math.floor);
  const name = session.nextClass.value;
  const gid = session.stamp.value.cells.find(Boolean) ?? 0;
  const tile = tileOf(session.tilesets, gid);
  switch (objectTool.value) {
    case "point":
      return { class: name, box: { ...snapped(at, step), width: 0, height: 0 } };
    case "rectangle":
      return { class: name, box: { ...corner, ...session.map.cell } };
    case "tile":
      return tile && { class: tile.class ? "" : name, gid, tile, box: { ...tile.source, ...corner } };
    default:
      return undefined;
  }
}

/** Returns the smallest object at a point, in the present layer or else in the highest one that has any there. */
export function objectAt(session: Session, at: Point): { layer: Layer; object: MapObject } | undefined {
  const zoom = session.camera.zoom.value;
  const isHit = ({ box }: MapObject) => touches(box, spanning(at, at), (box.width * box.height === 0 ? POINT_RADIUS + 1 : 1) / zoom);
  const area = ({ box }: MapObject) => box.width * box.height;
  for (const layer of [session.layer as Layer, ...session.map.layers.toReversed()].filter(({ shown, locked }) => shown && !locked)) {
    const hits = session.objectsIn(layer).filter(isHit);
    const [object] = hits.reverse().sort((a, b) => area(a) - area(b));
    if (object) {
      return { layer, object };
    }
  }
  return undefined;
}

/** Returns the selected object's handle that is at a point. */
export function handleAt(session: Session, at: Point): Point | undefined {
  const [object, other] = session.selectedObjects;
  const zoom = session.camera.zoom.value;
  const isNear = (place: Point) => Math.max(Math.abs(place.x - at.x), Math.abs(place.y - at.y)) * zoom <= HANDLE_SIDE / 2 + 1;
  return object && !other && canResize(object) ? handles.find((handle) => isNear(handlePlace(object.box, handle, zoom))) : undefined;
}

/** Calls move with how far the pointer has gone, once that is more than a click's tremble. */
function dragFrom(
  session: Session,
  start: Point,
  move: (by: Point, event: PointerEvent) => void,
  end?: (dragged: boolean) => void,
): Stroke {
  let dragged = false;
  return {
    move(at, event) {
      const by = { x: at.x - start.x, y: at.y - start.y };
      dragged ||= Math.hypot(by.x, by.y) * session.camera.zoom.value > SLACK;
      if (dragged && session.document.value) {
        batch(() => move(by, event));
      }
    },
    end() {
      session.band.value = null;
      end?.(dragged);
    },
  };
}

function place(session: Session, layer: Layer, start: Point, event: PointerEvent): Stroke | undefined {
  const { map } = session;
  const write = session.gesture();
  const add = (object: NewObject | undefined) => {
    if (!object) {
      notify("Choose a tile in the tileset first.");
      return;
    }
    const [added, keys] = addObject(map, layer, object);
    batch(() => {
      write(added);
      session.selectedKeys.value = keys;
    });
  };
  add(newObjectAt(session, start, inverts(event)));
  return dragFrom(session, start, (by, event) => {
    const at = { x: start.x + by.x, y: start.y + by.y };
    if (objectTool.value === "rectangle") {
      const step = stepOf(session, inverts(event));
      session.band.value = spanning(snapped(start, step, Math.floor), snapped(at, step, Math.floor), step);
      add({ class: session.nextClass.value, box: session.band.value });
    } else {
      add(newObjectAt(session, at, inverts(event)));
    }
  });
}

function resize(session: Session, layer: Layer, handle: Point, start: Point): Stroke {
  const { map, selectedObjects } = session;
  const [{ box }] = selectedObjects;
  const write = session.gesture();
  return dragFrom(session, start, (by, event) => {
    const step = stepOf(session, inverts(event));
    const to = snapped({ x: box.x + handle.x * box.width + by.x, y: box.y + handle.y * box.height + by.y }, step);
    const span = (side: number, from: number, length: number, to: number, step: number) => {
      const least = Math.min(step, length || step);
      const grown = side === 0.5 ? length : Math.max(least, side === 0 ? from + length - to : to - from);
      return [side === 0 ? from + length - grown : from, grown];
    };
    const [x, width] = span(handle.x, box.x, box.width, to.x, step.x);
    const [y, height] = span(handle.y, box.y, box.height, to.y, step.y);
    write(changeObjects(map, layer, selectedObjects, (object) => inBox(object, { x, y, width, height })));
  });
}

/** The object that is held snaps, and the others keep their places around it. */
function move(session: Session, layer: Layer, held: MapObject, start: Point): Stroke {
  const { map, selectedObjects } = session;
  const write = session.gesture();
  const drag = (by: Point, event: PointerEvent) => {
    const to = snapped({ x: held.box.x + by.x, y: held.box.y + by.y }, stepOf(session, inverts(event)));
    write(changeObjects(map, layer, selectedObjects, ({ part }) => shifted(part, { x: to.x - held.box.x, y: to.y - held.box.y })));
  };
  return dragFrom(session, start, drag, (dragged) => {
    if (!dragged) {
      session.selectedKeys.value = [held.key];
    }
  });
}

function selectInBand(session: Session, start: Point, kept: readonly number[]): Stroke {
  session.selectedKeys.value = kept;
  return dragFrom(session, start, (by) => {
    const band = spanning(start, { x: start.x + by.x, y: start.y + by.y });
    const inside = session.objectsIn(session.layer).filter(({ box }) => touches(box, band));
    session.band.value = band;
    session.selectedKeys.value = [...kept, ...inside.map(({ key }) => key)];
  });
}

/** Selects an object, unless it is one of those that are selected. New objects then get its class. */
export function selectObject(session: Session, layer: Layer, object: MapObject): void {
  session.chooseLayer(layer.key);
  session.nextClass.value = object.class;
  if (!session.selectedKeys.value.includes(object.key)) {
    session.selectedKeys.value = [object.key];
  }
}

export function pressObjects(session: Session, at: Point, event: PointerEvent): Stroke | undefined {
  const layer = session.editableLayer();
  if (!layer) {
    return undefined;
  }
  if (objectTool.value !== "select") {
    return place(session, layer, at, event);
  }
  const handle = handleAt(session, at);
  if (handle) {
    return resize(session, layer, handle, at);
  }
  const keys = session.selectedKeys.value;
  const hit = objectAt(session, at);
  if (!hit) {
    return selectInBand(session, at, event.shiftKey ? keys : []);
  }
  const { key } = hit.object;
  if (event.shiftKey && hit.layer === layer) {
    session.selectedKeys.value = keys.includes(key) ? keys.filter((other) => other !== key) : [...keys, key];
    return undefined;
  }
  selectObject(session, hit.layer, hit.object);
  return move(session, hit.layer, hit.object, at);
}

/** Changes the selected objects, or removes those for which `change` returns nothing. */
export function changeSelected(session: Session, change: (object: MapObject) => Part | undefined): void {
  const layer = session.editableLayer();
  if (layer) {
    session.change(changeObjects(session.map, layer, session.selectedObjects, change));
  }
}

export function deleteObjects(session: Session): void {
  changeSelected(session, () => undefined);
  session.selectedKeys.value = [];
}

/** Adds copies of objects, with the first one's corner at the pointer or else a cell away from where it was. */
export function addCopies(session: Session, objects: readonly MapObject[], at: Point | null): void {
  const layer = session.editableLayer();
  if (!layer || objects.length === 0) {
    return;
  }
  const [{ box }] = objects;
  const to = at ? snapped(at, stepOf(session, false), Math.floor) : { x: box.x + session.map.cell.width, y: box.y };
  const copy =
    ({ part, origin }: MapObject) =>
    () =>
      part.with({ x: tidy(origin.x + to.x - box.x - layer.offset.x), y: tidy(origin.y + to.y - box.y - layer.offset.y) });
  const [map, keys] = addObjects(session.map, layer, objects.map(copy));
  batch(() => {
    session.change(map);
    session.selectedKeys.value = keys;
  });
}

export function pasteObjects(session: Session): void {
  const { session: from, objects } = objectClipboard.value as Copied;
  const isSameFormat = objects[0].part.constructor === session.map.file.root.constructor;
  const isPortable = ({ part, gid }: MapObject) => !gid && !part.get("template");
  if (isSameFormat && (from === session || objects.every(isPortable))) {
    addCopies(session, objects, session.pointer.value);
  } else {
    notify("Objects can go to another map only if it has the same format, and they have no tile and no template.");
  }
}
