import { type Command, choice, historyCommands, toggle } from "../ui/commands";
import { icons } from "../ui/icons";
import { notify } from "../ui/overlays";
import { ARROWS, boundsOf, type Point } from "../ui/raster";
import { mapIcons } from "./icons";
import { FLIP_X, FLIP_Y, flipped } from "./model/grid";
import { shifted } from "./model/layers";
import { addCopies, changeSelected, deleteObjects, objectClipboard, pasteObjects } from "./object-tools";
import { dimsOthers, objectTool, type Session, showsGrid, showsScreen, snaps, tileTool } from "./session";
import { copyTiles, deleteTiles, pasteTiles, tileClipboard } from "./tile-tools";

/** The tools, with Tiled's keys. */
export function toolCommands({ layer }: Session): Command[] {
  if (layer?.kind === "objects") {
    return [
      choice(objectTool, "select", { title: "Select objects", icon: mapIcons.pointer, keys: "S" }),
      choice(objectTool, "rectangle", { title: "Place a rectangle", icon: icons.rectangle, keys: "R" }),
      choice(objectTool, "point", { title: "Place a point", icon: mapIcons.point, keys: "I" }),
      choice(objectTool, "tile", { title: "Place a tile", icon: icons.picture, keys: "T" }),
      toggle(snaps, { title: "Snap to the grid", icon: mapIcons.magnet, keys: "N" }),
    ];
  }
  const tools = [
    choice(tileTool, "stamp", { title: "Stamp", icon: mapIcons.stamp, keys: "B" }),
    choice(tileTool, "eraser", { title: "Eraser", icon: icons.eraser, keys: "E" }),
    choice(tileTool, "fill", { title: "Fill", icon: icons.fill, keys: "F" }),
    choice(tileTool, "rectangle", { title: "Rectangle", icon: icons.rectangle, keys: "P" }),
    choice(tileTool, "select", { title: "Select cells", icon: icons.select, keys: "R" }),
  ];
  return tools.map((tool) => ({ ...tool, disabled: layer?.kind !== "tiles" }));
}

/** They flip the selected objects that have tiles, or else the stamp. */
export function flipCommands(session: Session): Command[] {
  const flipsObjects = session.layer?.kind === "objects" && objectTool.value !== "tile";
  const disabled = flipsObjects && !session.selectedObjects.some(({ gid }) => gid);
  const flip = (flag: typeof FLIP_X | typeof FLIP_Y) => () => {
    if (flipsObjects) {
      changeSelected(session, ({ part, gid }) => (gid ? part.with({ gid: (gid ^ flag) >>> 0 }) : part));
    } else {
      session.stamp.value = flipped(session.stamp.value, flag);
    }
  };
  return [
    { title: "Flip left and right", icon: icons.flipX, keys: "X", disabled, run: flip(FLIP_X) },
    { title: "Flip up and down", icon: icons.flipY, keys: "Y", disabled, run: flip(FLIP_Y) },
  ];
}

export const refuseRotation: Command = {
  title: "Rotate (the console cannot)",
  keys: ["Z", "Shift+Z"],
  run: () => notify("The console cannot rotate tiles. Flip them with X and Y, or draw a rotated one."),
};

export function undoCommands(session: Session): Command[] {
  return historyCommands(session.document.history).map((command) => ({ ...command, run: () => session.withCode(() => command.run?.()) }));
}

export function viewCommands(): Command[] {
  return [
    toggle(showsGrid, { title: "Grid", icon: icons.grid, keys: "Mod+G" }),
    toggle(showsScreen, { title: "Outline of the screen", icon: mapIcons.screen, keys: "O" }),
    toggle(dimsOthers, { title: "Dim the other layers", icon: mapIcons.layers, keys: "H" }),
  ];
}

interface Selection {
  isEmpty: boolean;
  canPaste: boolean;
  copy(): void;
  paste(): void;
  remove(): void;
  all(): void;
}

function selectionOf(session: Session): Selection {
  const { layer, selectedObjects: objects } = session;
  if (layer?.kind === "objects") {
    return {
      isEmpty: objects.length === 0,
      canPaste: objectClipboard.value !== null,
      copy() {
        objectClipboard.value = { session, objects };
      },
      paste: () => pasteObjects(session),
      remove: () => deleteObjects(session),
      all() {
        session.selectedKeys.value = session.objectsIn(layer).map(({ key }) => key);
      },
    };
  }
  return {
    isEmpty: !session.selection,
    canPaste: tileClipboard.value !== null && layer?.kind === "tiles",
    copy: () => copyTiles(session),
    paste: () => pasteTiles(session),
    remove: () => deleteTiles(session),
    all() {
      session.selectedCells.value = boundsOf(layer?.grid ?? session.map);
    },
  };
}

export function editCommands(session: Session): Command[] {
  const { isEmpty: disabled, canPaste, copy, paste, remove, all } = selectionOf(session);
  const objects = session.selectedObjects;
  const cut = () => {
    copy();
    remove();
  };
  const selectNothing = () => {
    session.selectedCells.value = null;
    session.selectedKeys.value = [];
  };
  const duplicate = { title: "Duplicate", keys: ["Mod+D", "Mod+J"], disabled, run: () => addCopies(session, objects, null) };
  return [
    { title: "Cut", keys: "Mod+X", disabled, run: cut },
    { title: "Copy", icon: icons.copy, keys: "Mod+C", disabled, run: copy },
    { title: "Paste", keys: "Mod+V", disabled: !canPaste, run: paste },
    ...(session.layer?.kind === "objects" ? [duplicate] : []),
    { title: "Delete", icon: icons.trash, keys: ["Delete", "Backspace"], disabled, run: remove },
    { title: "Select all", keys: "Mod+A", run: all },
    { title: "Select nothing", keys: ["Escape", "Mod+Shift+A"], disabled, run: selectNothing },
  ];
}

/** The arrows move the selected objects by a pixel, or with Shift by a cell. */
export function nudgeCommands(session: Session): Command[] {
  const { width, height } = session.map.cell;
  const nudge = (title: string, keys: string, by: Point) => ({
    title,
    keys,
    run: () => changeSelected(session, ({ part }) => shifted(part, by)),
  });
  return Object.entries(session.selectedObjects.length > 0 ? ARROWS : {}).flatMap(([name, { x, y }]) => [
    nudge(`Move a pixel ${name.toLowerCase()}`, `Arrow${name}`, { x, y }),
    nudge(`Move a cell ${name.toLowerCase()}`, `Shift+Arrow${name}`, { x: x * width, y: y * height }),
  ]);
}

/** What the mouse does, to be listed with the shortcuts. */
export function mouseCommands({ layer }: Session): Command[] {
  if (layer?.kind === "objects") {
    return [
      { title: "Select more objects", keys: "Shift+Click" },
      { title: "Snap the other way", keys: "Mod+Drag" },
    ];
  }
  return [
    { title: "Take a stamp from the map", keys: "Right drag" },
    { title: "Stamp or erase a line", keys: "Shift+Drag" },
    { title: "Copy the selected cells", keys: "Mod+Drag" },
  ];
}
