import { MOST_PICTURE_PIXELS, TILE_SIDE } from "../../project/machine";
import { memoized } from "../../project/memoized";
import { relativePath, resolvePath, stemOf } from "../../project/paths";
import type { Point, Rect, Size } from "../../ui/raster";
import { messageOf } from "../../ui/wording";
import { decodeFile, type TiledFile } from "../format/file";
import { classOf, numberOf, type Part } from "../format/part";
import { XmlElement } from "../format/xml";
import { GID_MASK } from "./grid";
import { withRoot } from "./layers";
import type { TileMap } from "./map";

/** Returns a file of the project. */
export type Reader = (path: string) => Uint8Array | undefined;

export interface ImageFile {
  path: string;
  /** The colour that is taken as transparent, in hex, or "". */
  transparent: string;
}

export interface Tile {
  set: Tileset;
  id: number;
  class: string;
  image: ImageFile;
  /** The part of the image that it shows. */
  source: Rect;
}

export interface Tileset {
  name: string;
  firstGid: number;
  /** The file that describes it, which is the map if it is embedded, and the part of that file. */
  path: string;
  part?: Part;
  /** Its largest tile. */
  tileSize: Size;
  offset: Point;
  alignment: string;
  /** A collection has an image for each tile, and none of its own. */
  image?: ImageFile & Size;
  columns: number;
  tiles: Map<number, Tile>;
  /** The number of its first console tile, counted from the map's first. */
  firstNumber: number;
  problem?: string;
}

const MOST_TILES = 16384;

const decodeOnce = memoized(decodeFile);

/** Reads a tileset's or a template's file. An error says why it cannot. */
export function readLinked(path: string, read: Reader): TiledFile {
  const bytes = read(path);
  if (!bytes) {
    throw new Error(`The project has no ${path}.`);
  }
  try {
    return decodeOnce(bytes);
  } catch (error) {
    throw new Error(`${path} cannot be read. ${messageOf(error)}`);
  }
}

/** Returns the size that a PNG's header gives. An error says why the picture cannot be used. */
export function pictureSize(path: string, read: Reader): Size {
  const bytes = read(path);
  if (!bytes) {
    throw new Error(`The project has no ${path}.`);
  }
  if (bytes.length < 24 || String.fromCharCode(...bytes.subarray(1, 4)) !== "PNG") {
    throw new Error(`${path} is not a PNG file.`);
  }
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  const size = { width: header.getUint32(16), height: header.getUint32(20) };
  if (size.width * size.height > MOST_PICTURE_PIXELS) {
    throw new Error(`${path} has more than 4 million pixels.`);
  }
  return size;
}

/** Returns the image of a tileset, a tile or an image layer that is written in a file. */
export function imageOf(part: Part, file: string): ImageFile | undefined {
  const name = part.get("image") ?? part.child("image")?.get("source");
  const transparent = part.get("transparentcolor") ?? part.child("image")?.get("trans") ?? "";
  return name ? { path: resolvePath(file, name), transparent: transparent.replace("#", "") } : undefined;
}

/** Cuts a sheet by the size that its picture has now, as Tiled and the assembler do. */
function cutSheet(set: Tileset, part: Part, file: ImageFile, room: number, read: Reader): void {
  const image = { ...file, ...pictureSize(file.path, read) };
  const [margin, spacing] = ["margin", "spacing"].map((key) => Math.max(0, numberOf(part, key)));
  const fit = (length: number, side: number) => Math.max(0, Math.floor((length - margin + spacing) / (side + spacing)));
  const { width, height } = set.tileSize;
  const classes = new Map(part.list("tiles").map((tile) => [numberOf(tile, "id"), classOf(tile)]));
  set.image = image;
  set.columns = fit(image.width, width);
  for (let id = 0; id < Math.min(set.columns * fit(image.height, height), room, MOST_TILES); id++) {
    const x = margin + (id % set.columns) * (width + spacing);
    const y = margin + Math.floor(id / set.columns) * (height + spacing);
    set.tiles.set(id, { set, id, class: classes.get(id) ?? "", image, source: { x, y, width, height } });
  }
}

function gatherCollection(set: Tileset, part: Part, read: Reader): void {
  for (const tile of part.list("tiles")) {
    const image = imageOf(tile, set.path);
    if (image) {
      const whole = pictureSize(image.path, read);
      const id = numberOf(tile, "id");
      const width = numberOf(tile, "width") || whole.width;
      const height = numberOf(tile, "height") || whole.height;
      set.tiles.set(id, {
        set,
        id,
        class: classOf(tile),
        image,
        source: { x: numberOf(tile, "x"), y: numberOf(tile, "y"), width, height },
      });
      set.tileSize = { width: Math.max(set.tileSize.width, width), height: Math.max(set.tileSize.height, height) };
    }
  }
  set.columns = Math.ceil(Math.sqrt(set.tiles.size));
}

/** Room is how many global ids there are before the next tileset's. */
function readTileset(entry: Part, map: TileMap, mapPath: string, room: number, read: Reader): Tileset {
  const source = entry.get("source");
  const path = source ? resolvePath(mapPath, source) : mapPath;
  const set: Tileset = {
    name: stemOf(path),
    firstGid: numberOf(entry, "firstgid", 1),
    path,
    tileSize: map.cell,
    offset: { x: 0, y: 0 },
    alignment: "",
    columns: 0,
    tiles: new Map(),
    firstNumber: 0,
  };
  try {
    const part = source ? readLinked(path, read).root : entry;
    const side = (key: string, otherwise: number) => Math.max(1, Math.floor(numberOf(part, key)) || otherwise);
    set.part = part;
    set.name = part.get("name") || set.name;
    set.tileSize = { width: side("tilewidth", map.cell.width), height: side("tileheight", map.cell.height) };
    set.offset = { x: numberOf(part.child("tileoffset"), "x"), y: numberOf(part.child("tileoffset"), "y") };
    set.alignment = part.get("objectalignment") ?? "";
    const image = imageOf(part, path);
    if (image) {
      cutSheet(set, part, image, room, read);
    } else {
      gatherCollection(set, part, read);
    }
    set.problem = set.tiles.size === 0 ? `The tileset "${set.name}" has no tiles.` : undefined;
  } catch (error) {
    set.problem = messageOf(error);
  }
  return set;
}

/** Returns a map's tilesets, in the order of their global ids. */
export function tilesetsOf(map: TileMap, mapPath: string, read: Reader): Tileset[] {
  const firstGid = (entry?: Part) => numberOf(entry, "firstgid", GID_MASK);
  const entries = map.file.root.list("tilesets").toSorted((a, b) => firstGid(a) - firstGid(b));
  const sets = entries.map((entry, i) => readTileset(entry, map, mapPath, firstGid(entries[i + 1]) - firstGid(entry), read));
  for (let i = 1; i < sets.length; i++) {
    sets[i].firstNumber = consoleNumber(sets[i - 1], sets[i].firstGid - sets[i - 1].firstGid);
  }
  return sets;
}

/** Returns how many of the console's tiles each of a tileset's takes. */
export function consoleTilesEach({ tileSize }: Tileset): number {
  return Math.ceil(tileSize.width / TILE_SIDE) * Math.ceil(tileSize.height / TILE_SIDE);
}

/** Returns a tile's first console tile, counted from the map's first. */
export function consoleNumber(set: Tileset, id: number): number {
  return set.firstNumber + id * consoleTilesEach(set);
}

/** Returns the id after a tileset's last. */
export function endOf(set: Tileset): number {
  return [...set.tiles.keys()].reduce((end, id) => Math.max(end, id + 1), 0);
}

export function tileOf(sets: readonly Tileset[], cell: number): Tile | undefined {
  const gid = cell & GID_MASK;
  const set = sets.findLast(({ firstGid }) => firstGid <= gid);
  return set?.tiles.get(gid - set.firstGid);
}

/** Returns a tileset's part with the present size of its picture, if the count of its tiles is out of date. */
export function recounted({ part, image, columns, tiles }: Tileset): Part | undefined {
  if (!part || !image || numberOf(part, "tilecount", Infinity) >= tiles.size) {
    return undefined;
  }
  const counted = part.with({ tilecount: tiles.size, columns });
  if (counted instanceof XmlElement) {
    const element = counted.child("image") as XmlElement;
    return counted.replace(element, element.with({ width: image.width, height: image.height }));
  }
  return counted.with({ imagewidth: image.width, imageheight: image.height });
}

/** Returns the paths that addTileset takes. */
export function tilesetFiles(paths: readonly string[]): string[] {
  return paths.filter((path) => /\.(png|tsx|tsj)$/i.test(path));
}

/** Adds a tileset's own file to a map, or a picture that is cut into tiles of the map's size. */
export function addTileset(map: TileMap, mapPath: string, path: string, read: Reader): TileMap {
  const { root } = map.file;
  const last = tilesetsOf(map, mapPath, read).at(-1);
  const firstgid = last ? last.firstGid + Math.max(1, endOf(last), numberOf(last.part, "tilecount")) : 1;
  const source = relativePath(mapPath, path);
  const append = (entry: Part) => withRoot(map, root.insert("tilesets", root.list("tilesets").length, entry));
  if (!/\.png$/i.test(path)) {
    return append(root.create("tilesets", "tileset", { firstgid, source }));
  }
  const { width, height } = pictureSize(path, read);
  const { width: tilewidth, height: tileheight } = map.cell;
  const columns = Math.floor(width / tilewidth);
  const tilecount = columns * Math.floor(height / tileheight);
  if (tilecount === 0) {
    throw new Error(`${path} is smaller than one tile of ${tilewidth} × ${tileheight}.`);
  }
  const entry = root.create("tilesets", "tileset", { firstgid, name: stemOf(path), tilewidth, tileheight, tilecount, columns });
  return append(
    entry instanceof XmlElement
      ? entry.append([entry.element("image", { source, width, height })])
      : entry.with({ image: source, imagewidth: width, imageheight: height, margin: 0, spacing: 0 }),
  );
}
