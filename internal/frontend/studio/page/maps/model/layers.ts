// Changes to a map's layers. Each returns a new map.

import type { Point, Size } from "../../ui/raster";
import { type Grid, withFirstCells, writeCells } from "../format/cells";
import { numberOf, type Part, type Values } from "../format/part";
import { blankGrid, cropped } from "./grid";
import { type Layer, mapOf, rememberCells, type TileMap } from "./map";

export function withRoot(map: TileMap, root: Part): TileMap {
  return mapOf({ ...map.file, root });
}

function changeAt(holder: Part, [first, ...rest]: readonly number[], change: (part: Part) => Part | undefined): Part | undefined {
  return first === undefined ? change(holder) : holder.mapList("layers", (part, i) => (i === first ? changeAt(part, rest, change) : part));
}

/** Changes the layer or the group at an address, or removes it if `change` returns nothing. The map's own address is empty. */
export function changeLayer(map: TileMap, address: readonly number[], change: (part: Part) => Part | undefined): TileMap {
  return withRoot(map, changeAt(map.file.root, address, change) as Part);
}

export function withValues(map: TileMap, layer: Layer, values: Values): TileMap {
  return changeLayer(map, layer.address, (part) => part.with(values));
}

function rewritten(layer: Layer, grid: Grid): Part {
  const part = writeCells(layer.part, layer.grid as Grid, grid);
  rememberCells(part, grid);
  return part;
}

export function withGrid(map: TileMap, layer: Layer, grid: Grid): TileMap {
  return changeLayer(map, layer.address, () => rewritten(layer, grid));
}

/** Adds a layer over another, in the same group, or else on top. Returns the map and the new layer's key. */
export function addLayer(map: TileMap, kind: "tiles" | "objects", name: string, over?: Layer): [TileMap, string] {
  const { root } = map.file;
  const id = Math.max(numberOf(root, "nextlayerid", 1), ...map.layers.map(({ part }) => numberOf(part, "id") + 1));
  const like = map.layers.find(({ grid }) => grid)?.part;
  const create = (holder: Part) =>
    kind === "objects"
      ? holder.create("layers", "objectgroup", { id, name })
      : withFirstCells(holder.create("layers", "layer", { id, name, width: map.width, height: map.height }), blankGrid(map), like);
  const index = over ? (over.address.at(-1) as number) + 1 : root.list("layers").length;
  const added = changeLayer(map, over?.address.slice(0, -1) ?? [], (holder) => holder.insert("layers", index, create(holder)));
  return [withRoot(added, added.file.root.with({ nextlayerid: id + 1 })), String(id)];
}

/** Returns the layer that is next above (1) or below (-1) another in its group. */
export function neighbourOf(map: TileMap, { address }: Layer, step: 1 | -1): Layer | undefined {
  const wanted = String(address.with(-1, (address.at(-1) as number) + step));
  return map.layers.find((other) => String(other.address) === wanted);
}

export function swapLayers(map: TileMap, a: Layer, b: Layer): TileMap {
  const swap = (part: Part) => (part === a.part ? b.part : part === b.part ? a.part : part);
  return changeLayer(map, a.address.slice(0, -1), (holder) => holder.mapList("layers", swap));
}

/** Returns a layer and, if it is a group, all that is in it. */
export function layersWithin(map: TileMap, { address }: Layer): Layer[] {
  return map.layers.filter((other) => address.every((index, depth) => other.address[depth] === index));
}

/** Drops the last bits of a sum, which would be written as a long tail of digits. */
export function tidy(number: number): number {
  return Math.round(number * 1e6) / 1e6;
}

/** Returns a part with some added to the numbers in two of its keys. A key that does not change is not written. */
export function shifted(part: Part, by: Point, xKey = "x", yKey = "y"): Part {
  const add = (part: Part, key: string, amount: number) => (amount === 0 ? part : part.with({ [key]: tidy(numberOf(part, key) + amount) }));
  return add(add(part, xKey, by.x), yKey, by.y);
}

/** Gives a map another size, and moves all that is on it by some cells. Every tile layer must be editable. */
export function resized(map: TileMap, size: Size, by: Point): TileMap {
  const pixels = { x: by.x * map.cell.width, y: by.y * map.cell.height };
  const resize = (layer: Layer): Part => {
    switch (layer.kind) {
      case "tiles":
        return rewritten(layer, cropped(layer.grid as Grid, { x: -by.x, y: -by.y, ...size }));
      case "objects":
        return layer.part.mapList("objects", (object) => shifted(object, pixels));
      default:
        return shifted(layer.part, pixels, "offsetx", "offsety");
    }
  };
  const leaves = map.layers.filter(({ kind }) => kind !== "group");
  const root = leaves.reduce((root, layer) => changeAt(root, layer.address, () => resize(layer)) as Part, map.file.root);
  return withRoot(map, root.with({ width: size.width, height: size.height }));
}
