import { useComputed } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Board } from "../ui/board";
import { Gap, ToolButton, ToolButtons, Toolbar } from "../ui/buttons";
import { type Command, setter, useCommands } from "../ui/commands";
import { Icon, icons } from "../ui/icons";
import { Menu, showContextMenu } from "../ui/menu";
import { StatusLine } from "../ui/panels";
import { FilePicker } from "../ui/picker";
import { contains, type Point } from "../ui/raster";
import {
  editCommands,
  flipCommands,
  mouseCommands,
  nudgeCommands,
  refuseRotation,
  toolCommands,
  undoCommands,
  viewCommands,
} from "./commands";
import { drawMap } from "./draw";
import { cellAt, FLIP_X, FLIP_Y, GID_MASK, TURNED } from "./model/grid";
import { pixelSize, refuseSize } from "./model/map";
import { consoleNumber, tileOf } from "./model/tilesets";
import { newMapCommand } from "./new-map";
import { handleAt, objectAt, pressObjects, selectObject } from "./object-tools";
import { askToResize } from "./resize";
import { objectTool, type Session, tileTool } from "./session";
import { cellUnder, pressTiles } from "./tile-tools";

export function Editor({ session }: { session: Session }) {
  const { map } = session;
  const tools = toolCommands(session);
  const flips = flipCommands(session);
  const undo = undoCommands(session);
  const edits = editCommands(session);
  const views = viewCommands();
  const zooms = session.camera.commands(pixelSize(map));
  const resize: Command = { title: "Resize the map…", icon: icons.resize, run: () => askToResize(session) };
  useCommands("Map tools", [...tools, ...flips, refuseRotation, ...mouseCommands(session)]);
  useCommands("Edit the map", [...undo, ...edits, ...nudgeCommands(session)]);
  useCommands("Map view", [...views, ...zooms]);
  return (
    <>
      <Toolbar label="Map">
        <FilePicker editor="maps" commands={[newMapCommand, resize]} />
        <ToolButton command={newMapCommand} />
        <Gap />
        <ToolButtons commands={undo} />
        <Menu label="Edit" items={[...edits, "-", resize]} />
        <span class="grow" />
        <ToolButtons commands={views} />
        <Gap />
        <ToolButtons commands={zooms} />
      </Toolbar>
      <div class="columns">
        <Toolbar label="Map tools" vertical>
          <ToolButtons commands={tools} />
          <Gap />
          <ToolButtons commands={flips} />
        </Toolbar>
        <div class="column grow map-view">
          <MapBoard session={session} />
          <Problems session={session} />
        </div>
      </div>
      <Status session={session} />
    </>
  );
}

function cursorOf(session: Session): string {
  const { layer, selection } = session;
  const at = session.pointer.value;
  if (!at || !layer || layer.problem || (layer.kind !== "tiles" && layer.kind !== "objects")) {
    return "default";
  }
  if (layer.kind === "tiles") {
    return tileTool.value === "select" && selection && contains(selection, cellUnder(session, layer, at)) ? "move" : "crosshair";
  }
  if (objectTool.value !== "select") {
    return "crosshair";
  }
  const handle = handleAt(session, at);
  if (handle) {
    return `${["n", "", "s"][2 * handle.y]}${["w", "", "e"][2 * handle.x]}-resize`;
  }
  return objectAt(session, at) ? "move" : "default";
}

function MapBoard({ session }: { session: Session }) {
  // Each render draws the map once more, so only a change in these brings one.
  const cursor = useComputed(() => cursorOf(session));
  const width = useComputed(() => (session.document.value ? pixelSize(session.map).width : 0));
  const height = useComputed(() => (session.document.value ? pixelSize(session.map).height : 0));
  useEffect(() => {
    const endLine = (event: Event) => {
      if (!(event as KeyboardEvent).shiftKey) {
        session.lineStart.value = null;
      }
    };
    const ended = new AbortController();
    addEventListener("keyup", endLine, ended);
    addEventListener("blur", endLine, ended);
    return () => {
      ended.abort();
      for (const leftover of [session.lineStart, session.pointer, session.band]) {
        leftover.value = null;
      }
    };
  }, [session]);
  const showMenu = (at: Point, event: PointerEvent) => {
    const hit = objectAt(session, at);
    if (hit) {
      selectObject(session, hit.layer, hit.object);
    }
    objectTool.value = "select";
    // The menu takes the focus, so it waits for the button to come up.
    return { move() {}, end: () => setTimeout(() => showContextMenu(event, editCommands(session))) };
  };
  const press = (at: Point, event: PointerEvent) => {
    switch (session.layer?.kind) {
      case "tiles":
        return pressTiles(session, at, event);
      case "objects":
        return event.button === 2 ? showMenu(at, event) : pressObjects(session, at, event);
      default:
        return undefined;
    }
  };
  return (
    <Board
      label="Map"
      picture={{ width: width.value, height: height.value }}
      camera={session.camera}
      cursor={cursor.value}
      paint={(context, view) => drawMap(context, view, session)}
      press={press}
      hover={setter(session.pointer)}
    />
  );
}

function Problems({ session }: { session: Session }) {
  const { layer, map, tilesets } = session;
  const ofLayer = layer?.problem
    ? `The layer "${layer.name}" cannot be edited. ${layer.problem}`
    : layer?.grid && refuseSize(layer.grid, map.cell);
  const problem = ofLayer || tilesets.find(({ problem }) => problem)?.problem;
  return problem ? (
    <p class="map-problem" role="alert">
      <Icon path={icons.warning} />
      {problem}
    </p>
  ) : null;
}

function describeCell(session: Session, cell: number): string {
  const tile = tileOf(session.tilesets, cell);
  if (!tile) {
    return cell === 0 ? "Empty" : `No tileset has the id ${cell & GID_MASK}`;
  }
  const notes = [cell & FLIP_X && "FLIP_X", cell & FLIP_Y && "FLIP_Y", cell & TURNED && "rotated, which the console cannot show"];
  return [`Tile ${tile.id} (first + ${consoleNumber(tile.set, tile.id)})`, ...notes.filter(Boolean)].join(", ");
}

const hints = {
  stamp: "Right drag takes a stamp. Shift draws a line.",
  eraser: "Right drag erases a rectangle.",
  fill: "Right drag takes a stamp.",
  rectangle: "Right drag takes a stamp.",
  select: "Drag the selection to move it.",
};

function Status({ session }: { session: Session }) {
  const { map, layer, selection } = session;
  const at = session.pointer.value;
  const cell = at && layer && cellUnder(session, layer, at);
  const isTiles = layer?.kind === "tiles";
  return (
    <StatusLine>
      {at && cell ? (
        <>
          <span>{`Cell ${cell.x}, ${cell.y}`}</span>
          <span>{`Pixel ${Math.floor(at.x)}, ${Math.floor(at.y)}`}</span>
          {layer.grid && contains(layer.grid, cell) && <span>{describeCell(session, cellAt(layer.grid, cell.x, cell.y))}</span>}
        </>
      ) : (
        <span class="clip">{isTiles ? hints[tileTool.value] : "The wheel zooms. Space or the middle button drags the view."}</span>
      )}
      {isTiles && selection && <span>{`Selected ${selection.width} × ${selection.height}`}</span>}
      <span class="grow" />
      <span>{`${map.width} × ${map.height} tiles of ${map.cell.width} × ${map.cell.height}`}</span>
      <span>{`${Math.round(session.camera.zoom.value * 100)}%`}</span>
    </StatusLine>
  );
}
