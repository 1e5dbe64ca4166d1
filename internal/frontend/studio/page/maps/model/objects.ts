import { resolvePath } from "../../project/paths";
import type { Point, Rect } from "../../ui/raster";
import { JsonObject } from "../format/json";
import { classOf, flagOf, numberOf, type Part, type Values } from "../format/part";
import { XmlElement } from "../format/xml";
import { changeLayer, shifted, tidy, withRoot } from "./layers";
import type { Layer, TileMap } from "./map";
import { type Reader, readLinked, type Tile, type Tileset, tileOf } from "./tilesets";

type Shape = "rectangle" | "point" | "ellipse" | "polygon" | "polyline" | "text" | "tile";

export interface MapObject {
  /** Its id, or a negative number if it has none of its own. */
  key: number;
  part: Part;
  shape: Shape;
  name: string;
  /** Its own, its template's or its tile's. */
  class: string;
  visible: boolean;
  gid: number;
  tile?: Tile;
  /** Where its x and y are on the map. It turns clockwise about that point, by some degrees. */
  origin: Point;
  rotation: number;
  /** Its rectangle and its corners or points, from its origin and before it turns. */
  frame: Rect;
  outline: Point[];
  /** The upright box around it on the map, which is what the game gets. */
  box: Rect;
}

/** What objects depend on, outside their layer. */
interface Surroundings {
  mapPath: string;
  tilesets: readonly Tileset[];
  read: Reader;
}

function templateOf(part: Part, { mapPath, tilesets, read }: Surroundings): { object?: Part; gid: number } {
  const name = part.get("template");
  if (!name) {
    return { gid: 0 };
  }
  try {
    const path = resolvePath(mapPath, name);
    const { root } = readLinked(path, read);
    const object = root.child("object");
    const entry = root.child("tileset");
    const set = tilesets.find((set) => set.path === resolvePath(path, entry?.get("source") ?? ""));
    // A template has global ids of its own.
    return { object, gid: set ? numberOf(object, "gid") - numberOf(entry, "firstgid") + set.firstGid : 0 };
  } catch {
    return { gid: 0 }; // the build says what is wrong with the template
  }
}

function shapeOf(part: Part | undefined): Shape | undefined {
  const has = (name: string) => (part instanceof JsonObject ? (part.raw(name) ?? "false") !== "false" : part?.child(name));
  return (["point", "ellipse", "polygon", "polyline", "text"] as const).find(has);
}

function pointsOf(part: Part, shape: Shape): Point[] {
  const pairs = part.child(shape)?.get("points")?.trim().split(/\s+/) ?? [];
  const points =
    part instanceof JsonObject
      ? JSON.parse(part.raw(shape) ?? "[]")
      : pairs.map((pair) => pair.split(",").map(Number)).map(([x, y]) => ({ x, y }));
  return Array.isArray(points) ? points.filter((point) => Number.isFinite(point?.x) && Number.isFinite(point.y)) : [];
}

/** Returns where a tile object's top left corner is from its origin, as fractions of its size. */
function cornerOf(tile: Tile | undefined): Point {
  const alignment = /^(top|bottom|center|left|right)/.test(tile?.set.alignment ?? "") ? (tile as Tile).set.alignment : "bottomleft";
  const along = (start: string, end: string) => (alignment.includes(start) ? 0 : alignment.includes(end) ? 1 : 0.5);
  return {
    x: (tile ? tile.set.offset.x / tile.source.width : 0) - along("left", "right"),
    y: (tile ? tile.set.offset.y / tile.source.height : 0) - along("top", "bottom"),
  };
}

function boxAround(points: readonly Point[], origin: Point, degrees: number): Rect {
  const [sin, cos] = [Math.sin, Math.cos].map((f) => f((degrees * Math.PI) / 180));
  const span = (values: number[]) => [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  const [left, right] = span(points.map(({ x, y }) => x * cos - y * sin));
  const [top, bottom] = span(points.map(({ x, y }) => x * sin + y * cos));
  return { x: tidy(origin.x + left), y: tidy(origin.y + top), width: tidy(right - left), height: tidy(bottom - top) };
}

function readObject(part: Part, key: number, layer: Layer, surroundings: Surroundings): MapObject {
  const template = templateOf(part, surroundings);
  const inherited = (key: string) => numberOf(part, key) || numberOf(template.object, key);
  const gid = numberOf(part, "gid") || template.gid;
  const tile = tileOf(surroundings.tilesets, gid);
  const shaped = shapeOf(part) ? part : (template.object ?? part);
  const shape = gid ? "tile" : (shapeOf(shaped) ?? "rectangle");
  const width = inherited("width") || (tile?.source.width ?? 0);
  const height = inherited("height") || (tile?.source.height ?? 0);
  const corner = gid ? cornerOf(tile) : { x: 0, y: 0 };
  const frame = { x: corner.x * width, y: corner.y * height, width, height };
  const points = shape === "polygon" || shape === "polyline" ? pointsOf(shaped, shape) : [];
  const corners = [0, 1, 3, 2].map((i) => ({ x: frame.x + (i & 1) * width, y: frame.y + (i >> 1) * height }));
  const outline = points.length > 0 ? points : corners;
  const origin = { x: numberOf(part, "x") + layer.offset.x, y: numberOf(part, "y") + layer.offset.y };
  const rotation = numberOf(part, "rotation", numberOf(template.object, "rotation"));
  return {
    key,
    part,
    shape,
    name: part.get("name") || template.object?.get("name") || "",
    class: classOf(part) || classOf(template.object) || tile?.class || "",
    visible: flagOf(part, "visible", true),
    gid,
    tile,
    origin,
    rotation,
    frame,
    outline,
    box: boxAround(outline, origin, rotation),
  };
}

export function objectsOf(layer: Layer, surroundings: Surroundings): MapObject[] {
  const seen = new Set([0]);
  return layer.part.list("objects").map((part, index) => {
    const id = numberOf(part, "id");
    const key = seen.has(id) ? -1 - index : id;
    seen.add(id);
    return readObject(part, key, layer, surroundings);
  });
}

/** Changes some of a layer's objects, or removes those for which `change` returns nothing. */
export function changeObjects(
  map: TileMap,
  layer: Layer,
  objects: readonly MapObject[],
  change: (object: MapObject) => Part | undefined,
): TileMap {
  const byPart = new Map(objects.map((object) => [object.part, object]));
  const changePart = (part: Part) => (byPart.has(part) ? change(byPart.get(part) as MapObject) : part);
  return changeLayer(map, layer.address, (holder) => holder.mapList("objects", changePart));
}

export function canResize({ shape, rotation }: MapObject): boolean {
  return rotation % 360 === 0 && shape !== "point" && shape !== "polygon" && shape !== "polyline";
}

/** Returns the part of an object that has been moved to a box, and that has its size if it can be resized. */
export function inBox(object: MapObject, box: Rect): Part {
  const old = object.box;
  if (!canResize(object) || (box.width === old.width && box.height === old.height)) {
    return shifted(object.part, { x: box.x - old.x, y: box.y - old.y });
  }
  const corner = object.gid ? cornerOf(object.tile) : { x: 0, y: 0 };
  const by = { x: box.x - corner.x * box.width - object.origin.x, y: box.y - corner.y * box.height - object.origin.y };
  return shifted(object.part, by).with({ width: tidy(box.width), height: tidy(box.height) });
}

/** Returns what sets an object's class, in the word that its map's version of Tiled uses. */
export function classValues(map: TileMap, name: string, part?: Part): Values {
  const has = (key: string) => part?.get(key) !== undefined;
  const isVersion19 = map.file.root.get("version") === "1.9";
  return { [!has("type") && (has("class") || isVersion19) ? "class" : "type"]: name };
}

/** Adds objects to the end of a layer, with new ids. Returns the map and those ids. */
export function addObjects(map: TileMap, layer: Layer, makers: readonly ((holder: Part) => Part)[]): [TileMap, number[]] {
  const all = map.layers.flatMap(({ part }) => part.list("objects"));
  const first = all.reduce((id, part) => Math.max(id, numberOf(part, "id") + 1), numberOf(map.file.root, "nextobjectid", 1));
  const count = layer.part.list("objects").length;
  const append = (holder: Part, make: (holder: Part) => Part, i: number) =>
    holder.insert("objects", count + i, make(holder).with({ id: first + i }));
  const added = changeLayer(map, layer.address, (holder) => makers.reduce(append, holder));
  return [withRoot(added, added.file.root.with({ nextobjectid: first + makers.length })), makers.map((_, i) => first + i)];
}

export interface NewObject {
  /** On the map. A point has no size. */
  box: Rect;
  class: string;
  gid?: number;
  tile?: Tile;
}

export function addObject(map: TileMap, layer: Layer, { box, class: name, gid, tile }: NewObject): [TileMap, number[]] {
  const corner = gid ? cornerOf(tile) : { x: 0, y: 0 };
  const isPoint = box.width === 0 && box.height === 0;
  const values = {
    ...classValues(map, name),
    ...(gid ? { gid } : {}),
    x: tidy(box.x - corner.x * box.width - layer.offset.x),
    y: tidy(box.y - corner.y * box.height - layer.offset.y),
    ...(isPoint ? {} : { width: box.width, height: box.height }),
  };
  const make = (holder: Part) => {
    const part = holder.create("objects", "object", values);
    return !isPoint ? part : part instanceof XmlElement ? part.append([part.element("point")]) : part.with({ point: true });
  };
  return addObjects(map, layer, [make]);
}
