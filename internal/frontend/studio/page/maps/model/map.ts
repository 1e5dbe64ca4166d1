import { TILE_SIDE } from "../../project/machine";
import { memoized } from "../../project/memoized";
import type { Point, Size } from "../../ui/raster";
import { grouped, messageOf } from "../../ui/wording";
import { chunksOf, type Grid, readCells } from "../format/cells";
import { decodeFile, encodeFile, type TiledFile } from "../format/file";
import { flagOf, numberOf, type Part } from "../format/part";
import { XmlElement } from "../format/xml";
import { blankGrid, copyInto } from "./grid";

export type LayerKind = "tiles" | "objects" | "image" | "group";

export interface Layer {
  /** It stays the same when the layer is renamed or, if it has an id, moved. */
  key: string;
  /** Its index in each list from the map's down to its own. */
  address: readonly number[];
  part: Part;
  kind: LayerKind;
  name: string;
  visible: boolean;
  /** These four include what its groups add. */
  shown: boolean;
  locked: boolean;
  opacity: number;
  offset: Point;
  grid?: Grid;
  /** Why its tiles cannot be edited. */
  problem?: string;
}

/** A map's width and height count cells. */
export interface TileMap extends Size {
  file: TiledFile;
  cell: Size;
  infinite: boolean;
  /** All layers in the order in which they are drawn, with each group after what it holds. */
  layers: readonly Layer[];
}

/** How many of the console's tiles one layer's asset holds, and how many of them may be in a row or a column. */
const MOST_CONSOLE_CELLS = 32767;
export const MOST_CONSOLE_SIDE = 4095;

const MOST_PIXELS = 1 << 26;
const MOST_CELLS = 1 << 22;
const MOST_LAYERS = 1000;

const kinds: Record<string, LayerKind> = {
  layer: "tiles",
  tilelayer: "tiles",
  objectgroup: "objects",
  imagelayer: "image",
  group: "group",
};

type Cells = { grid?: Grid; corner?: Point; problem?: string };

const knownCells = new WeakMap<Part, Cells>();

/** Saves reading a layer that has just been written. */
export function rememberCells(layer: Part, grid: Grid): void {
  knownCells.set(layer, { grid });
}

const chunkBounds = memoized((layer: Part) => {
  const chunks = chunksOf(layer);
  const span = (start: string, length: string) => {
    const low = chunks.reduce((low, chunk) => Math.min(low, numberOf(chunk, start)), chunks.length > 0 ? Infinity : 0);
    return [low, chunks.reduce((high, chunk) => Math.max(high, numberOf(chunk, start) + numberOf(chunk, length)), low) - low];
  };
  const [x, width] = span("x", "width");
  const [y, height] = span("y", "height");
  return { x, y, width, height };
});

function joinChunks(layer: Part): Cells {
  const bounds = chunkBounds(layer);
  const grid = blankGrid(bounds);
  for (const chunk of chunksOf(layer)) {
    copyInto(grid, readCells(layer, chunk), { x: numberOf(chunk, "x") - bounds.x, y: numberOf(chunk, "y") - bounds.y });
  }
  const problem = "The map is infinite, and the console takes only tile layers of a fixed size. Turn that off in Tiled's map properties.";
  return { grid, corner: bounds, problem };
}

function cellsOf(layer: Part, infinite: boolean): Cells {
  let cells = knownCells.get(layer);
  try {
    cells ??= infinite ? joinChunks(layer) : { grid: readCells(layer) };
  } catch (error) {
    cells = { problem: messageOf(error) };
  }
  knownCells.set(layer, cells);
  return cells;
}

function sizeOf(part: Part, widthKey: string, heightKey: string, what: string): Size {
  const size = { width: numberOf(part, widthKey), height: numberOf(part, heightKey) };
  if (!Object.values(size).every((side) => Number.isInteger(side) && side > 0)) {
    throw new Error(`It does not give the size of ${what}.`);
  }
  return size;
}

class LayerReader {
  readonly layers: Layer[] = [];
  #keys = new Set<string>();
  #cellCount = 0;

  constructor(readonly map: Omit<TileMap, "layers">) {}

  read(holder: Part, group?: Layer): void {
    holder.list("layers").forEach((part, index) => {
      const kind = kinds[part instanceof XmlElement ? part.name : (part.get("type") ?? "")];
      if (!kind) {
        return;
      }
      const layer = this.#layer(part, kind, [...(group?.address ?? []), index], group);
      if (kind === "group") {
        this.read(part, layer);
      }
      if (this.layers.push(kind === "tiles" ? this.#withCells(layer) : layer) > MOST_LAYERS) {
        throw new Error(`It has more than ${MOST_LAYERS} layers.`);
      }
    });
  }

  #layer(part: Part, kind: LayerKind, address: number[], group?: Layer): Layer {
    const id = part.get("id");
    const key = id && !this.#keys.has(id) ? id : `at ${address}`;
    const visible = flagOf(part, "visible", true);
    this.#keys.add(key);
    return {
      key,
      address,
      part,
      kind,
      name: part.get("name") ?? "",
      visible,
      shown: visible && (group?.shown ?? true),
      locked: flagOf(part, "locked") || (group?.locked ?? false),
      opacity: numberOf(part, "opacity", 1) * (group?.opacity ?? 1),
      offset: { x: numberOf(part, "offsetx") + (group?.offset.x ?? 0), y: numberOf(part, "offsety") + (group?.offset.y ?? 0) },
    };
  }

  #withCells(layer: Layer): Layer {
    const { part, offset } = layer;
    const { cell, infinite } = this.map;
    const size = infinite ? chunkBounds(part) : sizeOf(part, "width", "height", `the layer "${layer.name.slice(0, 40)}"`);
    checkSize(size, cell);
    this.#cellCount += size.width * size.height;
    if (this.#cellCount > MOST_CELLS) {
      throw new Error(`Its layers have more than ${grouped(MOST_CELLS)} cells together.`);
    }
    const { grid, problem, corner = { x: numberOf(part, "x"), y: numberOf(part, "y") } } = cellsOf(part, infinite);
    return { ...layer, grid, problem, offset: { x: offset.x + corner.x * cell.width, y: offset.y + corner.y * cell.height } };
  }
}

function checkSize({ width, height }: Size, cell: Size): void {
  if (width * cell.width * height * cell.height > MOST_PIXELS) {
    const size = `${width} × ${height} tiles of ${cell.width} × ${cell.height} pixels`;
    throw new Error(`It is ${size}, which is too large to edit here. The console takes ${grouped(MOST_CONSOLE_CELLS)} tiles of 8 × 8.`);
  }
}

export function mapOf(file: TiledFile): TileMap {
  const { root } = file;
  const orientation = root.get("orientation");
  if (orientation === undefined || (root instanceof XmlElement && root.name !== "map")) {
    throw new Error("It is not a Tiled map.");
  }
  if (orientation !== "orthogonal") {
    throw new Error(`It is ${orientation.slice(0, 20)}, and the console shows only orthogonal maps.`);
  }
  const size = sizeOf(root, "width", "height", "the map");
  const cell = sizeOf(root, "tilewidth", "tileheight", "its tiles");
  checkSize(size, cell);
  const reader = new LayerReader({ file, ...size, cell, infinite: flagOf(root, "infinite") });
  reader.read(root);
  return { ...reader.map, layers: reader.layers };
}

export const mapCodec = {
  decode: (bytes: Uint8Array) => mapOf(decodeFile(bytes)),
  encode: (map: TileMap) => encodeFile(map.file),
};

export function pixelSize({ width, height, cell }: TileMap): Size {
  return { width: width * cell.width, height: height * cell.height };
}

/** Returns why the console cannot take a tile layer of this size, or "". */
export function refuseSize({ width, height }: Size, cell: Size): string {
  if (cell.width % TILE_SIDE !== 0 || cell.height % TILE_SIDE !== 0) {
    return `The map's tiles are ${cell.width} × ${cell.height} pixels, and the console needs multiples of ${TILE_SIDE}.`;
  }
  const columns = (width * cell.width) / TILE_SIDE;
  const rows = (height * cell.height) / TILE_SIDE;
  if (columns * rows > MOST_CONSOLE_CELLS) {
    const [count, most] = [columns * rows, MOST_CONSOLE_CELLS].map(grouped);
    return `A map of ${width} × ${height} is ${count} of the console's tiles, and the limit is ${most}.`;
  }
  return Math.max(columns, rows) > MOST_CONSOLE_SIDE ? `A map may be at most ${MOST_CONSOLE_SIDE * TILE_SIDE} pixels each way.` : "";
}
