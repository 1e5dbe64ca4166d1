import { grouped } from "../../ui/wording";
import { parseJson } from "./json";
import type { Part } from "./part";
import { parseXml } from "./xml";

/** A map, a tileset or a template, with all that is written around it. */
export type TiledFile = { readonly before: string; readonly root: Part; readonly after: string };

/** The assembler's limit. */
const MOST_BYTES = 4 << 20;

export function decodeFile(bytes: Uint8Array): TiledFile {
  if (bytes.length > MOST_BYTES) {
    throw new Error(`It has ${grouped(bytes.length)} bytes, and the limit for a Tiled file is 4 MiB.`);
  }
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error("It is not text in UTF-8, as Tiled saves it.");
  }
  switch (text.trimStart()[0]) {
    case "{":
      return parseJson(text);
    case "<":
      return parseXml(text);
    case undefined:
      throw new Error("It is empty.");
    default:
      throw new Error("It is neither XML nor JSON.");
  }
}

export function encodeFile({ before, root, after }: TiledFile): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(before + root + after);
}
