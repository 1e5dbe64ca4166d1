import { batch, useSignal } from "@preact/signals";
import { SCREEN } from "../project/machine";
import { withExtension } from "../project/paths";
import { project } from "../project/project";
import { reveal } from "../shell/navigation";
import { writeSheet } from "../sprites/files";
import { defaultPalette } from "../sprites/palette";
import { generate, type Sheet } from "../sprites/sheet";
import type { Command } from "../ui/commands";
import { Checkbox, Select, TextField } from "../ui/fields";
import { icons } from "../ui/icons";
import { DialogForm, notifyFailure, showDialog } from "../ui/overlays";
import type { Size } from "../ui/raster";
import { messageOf } from "../ui/wording";
import { loadMap } from "./code";
import { read } from "./files";
import { blankMap, withFloor } from "./model/blank";
import { mapCodec, refuseSize } from "./model/map";
import { addTileset, tilesetFiles } from "./model/tilesets";
import { SizeFields } from "./resize";
import { sessionOf } from "./session";

interface Wish {
  name: string;
  side: number;
  size: Size;
  /** It is "" for a new picture. */
  tileset: string;
  /** Only a new picture is known to have blocks for one. */
  floor: boolean;
  loads: boolean;
}

const SIDES = [8, 16, 24, 32];
/** A new tileset takes at most 128 of the console's 512 tiles. */
const NEW_SHEET_SIDES: Record<number, Size> = {
  8: { width: 8, height: 6 },
  16: { width: 6, height: 4 },
  24: { width: 4, height: 3 },
  32: { width: 4, height: 2 },
};
/** The light, middle and dark colours of the blocks that a new tileset starts with, in the default palette. */
const BLOCKS = [
  [8, 12, 11],
  [10, 9, 5],
  [4, 3, 2],
  [4, 14, 13],
];

function startingTiles(side: number): Sheet {
  const { width, height } = NEW_SHEET_SIDES[side];
  return generate({ width: width * side, height: height * side }, defaultPalette, (x, y) => {
    const shade = x % side === side - 1 || y === side - 1 ? 2 : x % side === 0 || y === 0 ? 0 : 1;
    return y < side ? (BLOCKS[Math.floor(x / side)]?.[shade] ?? 0) : 0;
  });
}

function pathsOf(wish: Wish): { path: string; tileset: string } {
  const path = withExtension(wish.name.trim(), ".tmx", ".tmj");
  return { path, tileset: wish.tileset || path.replace(/\.\w+$/, "-tiles.png") };
}

function screenful(side: number): Size {
  return { width: Math.ceil(SCREEN.width / side), height: Math.ceil(SCREEN.height / side) };
}

function refuse(wish: Wish): string {
  const { path, tileset } = pathsOf(wish);
  const cell = { width: wish.side, height: wish.side };
  const problem = project.refusePath(path) || refuseSize(wish.size, cell);
  if (problem || !wish.tileset) {
    return problem || project.refusePath(tileset);
  }
  try {
    addTileset(blankMap(path, { width: 1, height: 1 }, cell), path, tileset, read);
    return "";
  } catch (error) {
    return messageOf(error);
  }
}

function NewMapForm({ close }: { close(wish?: Wish): void }) {
  const name = project.freePath("level", ".tmx");
  const wish = useSignal<Wish>({ name, side: 16, size: screenful(16), tileset: "", floor: true, loads: true });
  const { side, size, tileset, floor, loads } = wish.value;
  const change = (values: Partial<Wish>) => (wish.value = { ...wish.value, ...values });
  const changeSide = (next: number) => {
    const isUsual = size.width === screenful(side).width && size.height === screenful(side).height;
    change({ side: next, size: isUsual ? screenful(next) : size });
  };
  const tilesets = tilesetFiles(project.paths.value).map((path) => [path, path] as const);
  return (
    <DialogForm action="Create" problem={refuse(wish.value)} submit={() => close(wish.value)} cancel={close}>
      <TextField label="Name" value={wish.value.name} onChange={(name) => change({ name })} />
      <Select label="Tile size" value={side} choices={SIDES.map((side) => [side, `${side} × ${side} pixels`])} onChange={changeSide} />
      <SizeFields size={size} cell={{ width: side, height: side }} onChange={(size) => change({ size })} />
      <Select
        label="Tileset"
        value={tileset}
        choices={[["", "A new picture, with four blocks"], ...tilesets]}
        onChange={(tileset) => change({ tileset })}
      />
      {!tileset && <Checkbox label="Start with a floor" value={floor} onChange={(floor) => change({ floor })} />}
      <Checkbox label="Add the lines that load and show it" value={loads} onChange={(loads) => change({ loads })} />
    </DialogForm>
  );
}

async function newMap(): Promise<void> {
  const wish = await showDialog<Wish>("New map", NewMapForm);
  if (!wish) {
    return;
  }
  const problem = refuse(wish); // the project may have changed meanwhile
  if (problem) {
    throw new Error(problem);
  }
  const { path, tileset } = pathsOf(wish);
  batch(() => {
    if (!wish.tileset) {
      writeSheet(tileset, startingTiles(wish.side));
    }
    const map = addTileset(blankMap(path, wish.size, { width: wish.side, height: wish.side }), path, tileset, read);
    project.write(path, mapCodec.encode(wish.floor && !wish.tileset ? withFloor(map) : map));
    reveal({ path });
  });
  if (wish.loads) {
    const { loadable, map } = sessionOf(path);
    await loadMap(loadable, map.layers[0], map.layers[1]);
  }
}

export const newMapCommand: Command = { title: "New map…", icon: icons.plus, run: () => newMap().catch(notifyFailure) };
