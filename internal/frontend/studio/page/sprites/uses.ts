// The lines that make assets of pictures.
import { computed } from "@preact/signals";
import { tiledLinks } from "../maps/format/links";
import { TILE_SIDE } from "../project/machine";
import { type Place, samePath } from "../project/paths";
import { project } from "../project/project";
import { type Asset, type FileName, type Phrase, type Sources, sources } from "../project/source";
import type { Size } from "../ui/raster";

const KINDS = ["image", "palette", "tileset", "tilemap", "bitmap"] as const;

/** Only a line of the source has an operand. */
type Picture = Pick<FileName, "path" | "indexed"> & { operand?: Phrase };

/** One `asset name = kind("picture.png", ...)`. */
export interface Use {
  readonly place: Place;
  /** It is "" where a Tiled file uses the picture. */
  readonly name: string;
  readonly kind: (typeof KINDS)[number];
  readonly picture: Picture;
  /** The picture whose colour numbers this one takes. */
  readonly shared?: Picture;
  /** Set for an image, unless its size is an expression. */
  readonly cell?: Size;
  /** Set for a bitmap, unless it is an expression. */
  readonly firstColour?: number;
}

export const names = (picture: Picture | undefined, path: string): boolean => samePath(picture?.path, path);

function cellOf(width = 0, height = 0): Size | undefined {
  return [width, height].every((side) => side > 0 && side % TILE_SIDE === 0) ? { width, height } : undefined;
}

function useOf(code: Sources, { statement, name, kind: word, operands, files: [picture, shared] }: Asset): Use | undefined {
  const kind = KINDS.find((kind) => kind === word);
  if (!kind || !picture) {
    return undefined;
  }
  const numbers = operands.slice(1, shared ? -1 : undefined).map((operand) => code.numberOf(operand));
  const [width, height] = numbers.length === 0 ? [TILE_SIDE, TILE_SIDE] : numbers;
  const firstColour = kind !== "bitmap" ? undefined : numbers.length === 0 ? 1 : numbers[0];
  return { place: statement.place, name, kind, picture, shared, cell: kind === "image" ? cellOf(width, height) : undefined, firstColour };
}

export const allUses = computed(() => sources.value.assets.flatMap((asset) => useOf(sources.value, asset) ?? []));

/** Returns the operand that numbers a picture's colours as they appear, if the line has one. */
export function renumbering(use: Use, path: string): Phrase | undefined {
  const picture = use.shared ?? use.picture;
  return use.kind !== "bitmap" && names(picture, path) && !picture.indexed ? picture.operand : undefined;
}

/** Finds a Tiled file that names a picture. An asset that is made from one numbers the colours as they appear. */
export function findTiledUse(path: string): Use | undefined {
  const holder = tiledLinks().find((link) => samePath(link.path, path))?.holder;
  if (!holder) {
    return undefined;
  }
  const [width, height] = [/tilewidth\W+(\d+)/, /tileheight\W+(\d+)/].map((side) => Number(side.exec(project.text(holder) ?? "")?.[1]));
  return { place: { path: holder, line: 1 }, name: "", kind: "palette", picture: { path, indexed: false }, cell: cellOf(width, height) };
}

/** Returns the first operand of the call that has an asset's name as its second, as `load_tiles` and `palette_load` do. */
export function loadedAt(routine: string, asset: string): string | undefined {
  return sources.value.calls(routine).find(([, name]) => name?.text === asset)?.[0].text;
}
