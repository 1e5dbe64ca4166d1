// The encodings of a tile layer's cells.

import { Gunzip, gzipSync, Unzlib, zlibSync } from "fflate";
import { JsonObject } from "./json";
import { numberOf, type Part } from "./part";
import { XmlElement } from "./xml";

/** Tiled's global tile ids, with their flips, row by row. */
export type Grid = { readonly width: number; readonly height: number; readonly cells: Uint32Array };

/** Reads the cells of a layer, or of one of its chunks. An error says why they cannot be read. */
export function readCells(layer: Part, chunk?: Part): Grid {
  const width = numberOf(chunk ?? layer, "width");
  const height = numberOf(chunk ?? layer, "height");
  const cells = decode(layer, chunk, width * height);
  if (cells.length !== width * height) {
    throw new Error(`It does not have ${width} × ${height} tiles, as it says.`);
  }
  return { width, height, cells };
}

export function chunksOf(layer: Part): readonly Part[] {
  return (layer instanceof XmlElement ? layer.child("data") : layer)?.list("chunks") ?? [];
}

function decode(layer: Part, chunk: Part | undefined, count: number): Uint32Array {
  if (layer instanceof JsonObject) {
    const holder = (chunk ?? layer) as JsonObject;
    const packed = holder.get("data");
    return packed === undefined ? fromList(holder.raw("data") ?? "[]") : unpack(packed, layer.get("compression"), count);
  }
  const data = layer.child("data");
  const holder = (chunk ?? data) as XmlElement | undefined;
  const text = holder?.content.replace(/<!--[\s\S]*?-->|<!\[CDATA\[|]]>/g, "") ?? "";
  switch (data?.get("encoding")) {
    case "csv":
      return fromList(`[${text}]`);
    case "base64":
      return unpack(text, data.get("compression"), count);
    default:
      return Uint32Array.from(holder?.list("tiles") ?? [], (tile) => numberOf(tile, "gid"));
  }
}

function fromList(text: string): Uint32Array {
  try {
    const numbers: number[] = JSON.parse(text);
    if (numbers.every((number) => number === number >>> 0)) {
      return Uint32Array.from(numbers);
    }
  } catch {
    // It is reported below, with a list that holds something else.
  }
  throw new Error("Its tiles are not a list of numbers.");
}

function unpack(text: string, compression: string | undefined, count: number): Uint32Array {
  if (compression && compression !== "zlib" && compression !== "gzip") {
    throw new Error(
      `It is compressed with ${compression.slice(0, 20)}. In Tiled, choose CSV, zlib or gzip as the map's tile layer format.`,
    );
  }
  try {
    const packed = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
    const view = new DataView((compression ? inflate(packed, compression, 4 * (count + 1)) : packed).buffer);
    return Uint32Array.from({ length: view.byteLength / 4 }, (_, i) => view.getUint32(4 * i, true));
  } catch {
    throw new Error("Its tiles are damaged.");
  }
}

/** Inflates a little at a time, so that it can stop at a limit. */
function inflate(packed: Uint8Array, compression: string, limit: number): Uint8Array {
  const step = 1024;
  const bytes = new Uint8Array(limit);
  let length = 0;
  const stream = new (compression === "zlib" ? Unzlib : Gunzip)((piece) => {
    const kept = piece.subarray(0, limit - length);
    bytes.set(kept, length);
    length += kept.length;
  });
  for (let at = 0; at < packed.length && length < limit; at += step) {
    stream.push(packed.subarray(at, at + step), at + step >= packed.length);
  }
  return bytes.slice(0, length);
}

function pack(cells: Uint32Array, compression: string | undefined): string {
  const plain = new Uint8Array(4 * cells.length);
  const view = new DataView(plain.buffer);
  for (let i = 0; i < cells.length; i++) {
    view.setUint32(4 * i, cells[i], true);
  }
  const bytes = compression === "zlib" ? zlibSync(plain) : compression === "gzip" ? gzipSync(plain, { mtime: 0 }) : plain;
  const step = 8192;
  let binary = "";
  for (let at = 0; at < bytes.length; at += step) {
    binary += String.fromCharCode(...bytes.subarray(at, at + step));
  }
  return btoa(binary);
}

function rowsOf({ width, height, cells }: Grid, betweenCells: string, betweenRows: string): string {
  return Array.from({ length: height }, (_, y) => cells.subarray(y * width, (y + 1) * width).join(betweenCells)).join(betweenRows);
}

/** Writes a grid over a list of numbers, in that list's layout. */
function overList(text: string, old: Grid, grid: Grid): string {
  if (old.width !== grid.width || old.height !== grid.height) {
    const [before, ...gaps] = text.replace(/<!--[\s\S]*?-->/g, "").split(/\d+/);
    const after = gaps.pop();
    const firstBreak = /\r?\n[ \t]*/.exec(before)?.[0];
    const betweenCells = (old.width > 1 && gaps[0]) || ",";
    return before + rowsOf(grid, betweenCells, gaps[old.width - 1] ?? (firstBreak ? `,${firstBreak}` : betweenCells)) + after;
  }
  const last = grid.cells.findLastIndex((cell, i) => cell !== old.cells[i]);
  const numberOrComment = /\d+|<!--[\s\S]*?-->/g;
  let result = "";
  let copied = 0;
  for (let i = 0; i <= last; ) {
    const match = numberOrComment.exec(text) as RegExpExecArray;
    if (match[0].startsWith("<")) {
      continue;
    }
    if (grid.cells[i] !== old.cells[i]) {
      result += text.slice(copied, match.index) + grid.cells[i];
      copied = numberOrComment.lastIndex;
    }
    i++;
  }
  return result + text.slice(copied);
}

function withTiles(data: XmlElement, grid: Grid): XmlElement {
  const { cells } = grid;
  const blank = data.element("tile");
  const added = Array.from(cells.subarray(data.list("tiles").length), (gid) => blank.with({ gid }));
  return data.append(added).mapList("tiles", (tile, i) => {
    if (i >= cells.length) {
      return undefined;
    }
    return numberOf(tile, "gid") === cells[i] ? tile : tile.with({ gid: cells[i] });
  });
}

/** Returns a layer with other cells than its `old` ones, in its own encoding and layout. */
export function writeCells(layer: Part, old: Grid, grid: Grid): Part {
  const sized = layer.with({ width: grid.width, height: grid.height });
  if (sized instanceof JsonObject) {
    const isList = sized.get("data") === undefined;
    return isList
      ? sized.withRaw("data", overList(sized.raw("data") ?? "", old, grid))
      : sized.with({ data: pack(grid.cells, sized.get("compression")) });
  }
  const element = sized as XmlElement;
  const data = element.child("data") as XmlElement;
  switch (data.get("encoding")) {
    case "csv":
      return element.replace(data, data.withContent(overList(data.content, old, grid)));
    case "base64": {
      const lead = /^(\s|<!--[\s\S]*?-->)*/.exec(data.content)?.[0];
      return element.replace(data, data.withContent(lead + pack(grid.cells, data.get("compression"))));
    }
    default:
      return element.replace(data, withTiles(data, grid));
  }
}

/** Gives a new layer its cells, in the encoding of another layer or else as a list of numbers. */
export function withFirstCells(layer: Part, grid: Grid, like: Part | undefined): Part {
  const model = like instanceof XmlElement ? like.child("data") : like;
  const encoding = model ? (model.get("encoding") ?? "") : "csv";
  const compression = model?.get("compression") ?? "";
  if (layer instanceof JsonObject) {
    return encoding === "base64"
      ? layer.with({ encoding, compression, data: pack(grid.cells, compression) })
      : layer.withRaw("data", `[${rowsOf(grid, ", ", `,${layer.lead}`)}]`);
  }
  const element = layer as XmlElement;
  const data = element.element("data", { encoding, compression });
  const newline = data.lead.replace(/[ \t]/g, "");
  switch (encoding) {
    case "csv":
      return element.append([data.withContent(newline + rowsOf(grid, ",", `,${newline}`), newline)]);
    case "base64":
      return element.append([data.withContent(`${data.lead} ${pack(grid.cells, compression)}`, data.lead)]);
    default:
      return element.append([withTiles(data, grid)]);
  }
}
