import "./sprites.css";
import { useLayoutEffect } from "preact/hooks";
import { historyOf } from "../project/document";
import { fileOnShow } from "../shell/navigation";
import type { Pane } from "../shell/pane";
import { Gap, ToolButton, ToolButtons, Toolbar } from "../ui/buttons";
import { type Command, historyCommands, setter, toggle, useCommands } from "../ui/commands";
import { NumberField } from "../ui/fields";
import { icons } from "../ui/icons";
import { Empty } from "../ui/panels";
import { FilePicker } from "../ui/picker";
import { sentence } from "../ui/wording";
import { Animation } from "./animation";
import { Canvas, Status } from "./canvas";
import { useClipboard } from "./clipboard";
import { type Editor, editorFor } from "./editor";
import { readingOf, sheetAt } from "./files";
import { Navigator } from "./navigator";
import { newSheet } from "./new-sheet";
import { selectionCommands, transformCommands } from "./selection";
import { brushSize, cellGrid, filled, LARGEST_BRUSH, pixelGrid, tool } from "./settings";
import { Palette } from "./swatches";
import { hasBrush, mouseHelp, toolCommands } from "./tools";
import { Usage } from "./usage";

export const spritesPane: Pane = { Main, Side };

const oneCellIcon = "M2 2h12v12H2zM5.5 5.5h5v5h-5z";
const filledIcon = "M2.5 3.5h11v9h-11zM3 4.8h10M3 6.1h10M3 7.4h10M3 8.7h10M3 10h10M3 11.3h10";
const cellGridIcon = "M2 2h12v12H2zM8 2v12M2 8h12";

const create: Command = { title: "New sheet", icon: icons.plus, run: newSheet };

function Main() {
  const path = fileOnShow("sprites");
  if (!path) {
    return (
      <Empty title="No pictures yet" icon={icons.picture} actions={[create]}>
        A sheet holds the cells of sprites or tiles. It is a PNG file, so any paint program can open it too.
      </Empty>
    );
  }
  const { sheet, error } = readingOf(path);
  const editor = editorFor(path);
  return (
    <>
      <Toolbar label="Sprites">
        <FilePicker editor="sprites" commands={[create]} />
        <ToolButton command={create} />
        <Gap />
        <Undo path={path} />
        {sheet && <Commands editor={editor} />}
      </Toolbar>
      {sheet && <Workspace key={path} editor={editor} />}
      {error && (
        <Empty title={`Cannot edit ${path}`} icon={icons.warning}>
          {sentence(error)} The file stays as it is.
        </Empty>
      )}
    </>
  );
}

function Undo({ path }: { path: string }) {
  const commands = historyCommands(historyOf(path));
  useCommands("Edit", commands);
  return <ToolButtons commands={commands} />;
}

function Commands({ editor }: { editor: Editor }) {
  const clipboard = useClipboard(editor);
  const transforms = transformCommands(editor);
  const oneCell = editor.oneCell.value;
  const [zoomOut, zoomIn, showAll] = editor.camera.commands(editor.sheet);
  const zooms = [
    zoomOut,
    zoomIn,
    { title: "Work on one cell", icon: oneCellIcon, keys: "Z", pressed: oneCell, run: () => editor.frame(!oneCell) },
    { ...showAll, run: () => editor.frame(false) },
  ];
  const sizes = [1, 2, 3, 4].map((size) => ({ title: `Brush of size ${size}`, keys: `${size}`, run: () => setter(brushSize)(size) }));
  useCommands("Brush", [...sizes, ...mouseHelp]);
  useCommands("Selection", [...transforms, ...selectionCommands(editor)]);
  useCommands("View", zooms);
  return (
    <>
      <Gap />
      <ToolButtons commands={[...clipboard, ...transforms]} />
      <Gap />
      {hasBrush(tool.value) && (
        <NumberField label="Size" min={1} max={LARGEST_BRUSH} value={brushSize.value} onChange={setter(brushSize)} />
      )}
      <span class="grow" />
      <ToolButtons commands={zooms} />
    </>
  );
}

function Workspace({ editor }: { editor: Editor }) {
  const tools = toolCommands();
  const grids = [
    toggle(pixelGrid, { title: "Pixel grid", icon: icons.grid, keys: "'" }),
    toggle(cellGrid, { title: "Cell grid", icon: cellGridIcon, keys: "#" }),
  ];
  const fill = toggle(filled, { title: "Fill rectangles and ellipses", icon: filledIcon, keys: "F" });
  useCommands("Tools", [...tools, fill]);
  useCommands("View", grids);
  useLayoutEffect(() => {
    editor.frameFirstTime();
    // A stroke that is cut short by leaving the pane never ends.
    return () => setter(editor.draft)(undefined);
  }, [editor]);
  return (
    <>
      <div class="columns">
        <Toolbar label="Tools" vertical>
          <ToolButtons commands={tools} />
          <Gap />
          <ToolButton command={fill} />
          <Gap />
          <ToolButtons commands={grids} />
        </Toolbar>
        <div class="column grow">
          <Navigator editor={editor} />
          <Canvas editor={editor} />
        </div>
        <Palette editor={editor} />
      </div>
      <Status editor={editor} />
    </>
  );
}

function Side() {
  const path = fileOnShow("sprites");
  if (!sheetAt(path)) {
    return null;
  }
  const editor = editorFor(path);
  return (
    <>
      <Usage editor={editor} />
      {editor.cells.count > 1 && editor.use?.kind !== "tileset" && <Animation editor={editor} />}
    </>
  );
}
