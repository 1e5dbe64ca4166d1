import "./pane.css";
import { useSignalEffect } from "@preact/signals";
import { clearOutput, output } from "../game/output";
import { bookIcon, isBeside, Manual, openManual } from "../manual/manual";
import type { Pane } from "../shell/pane";
import { ToolButton, ToolButtons } from "../ui/buttons";
import { toggle, useCommands } from "../ui/commands";
import { icons } from "../ui/icons";
import { IconMenu } from "../ui/menu";
import { Tabs } from "../ui/panels";
import { isWidth, remembered } from "../ui/remembered";
import { Splitter } from "../ui/splitter";
import { editorCommands } from "./commands";
import { SourceEditor } from "./editor";
import { problems } from "./findings";
import { OutputTab } from "./output";
import { ProblemsTab } from "./problems";
import { currentOutcomes, runAll, TestsTab } from "./results";
import { SearchTab } from "./search";
import { sideTab } from "./side";
import { FileNotice, Status } from "./status";
import { FileTabs } from "./tabs";
import { FileTree } from "./tree";

const treeIcon = "M2 3h12v10H2zM6 3v10";

const treeWidth = remembered("code/treeWidth", 176, isWidth);
const manualWidth = remembered("code/manualWidth", 420, isWidth);
const treeAlone = remembered("code/tree", true);
const treeWithManual = remembered("code/treeWithManual", innerWidth >= 1700);

/** A small window has no room for both the tree and the manual, so each case keeps its own choice. */
const showsTree = () => (isBeside.value ? treeWithManual : treeAlone);

function Main() {
  return (
    <div class="columns">
      {showsTree().value && (
        <>
          <div class="column code-files" style={{ width: `${treeWidth.value}px` }}>
            <FileTree />
          </div>
          <Splitter label="Width of the files" size={treeWidth} grows="right" least={120} />
        </>
      )}
      <div class="column grow code-editor">
        <Bar />
        <FileNotice />
        <SourceEditor />
        <Status />
      </div>
      {isBeside.value && (
        <>
          <Splitter label="Width of the manual" size={manualWidth} grows="left" least={280} />
          <div class="column code-manual" style={{ width: `${manualWidth.value}px` }}>
            <Manual />
          </div>
        </>
      )}
    </div>
  );
}

function Bar() {
  const c = editorCommands();
  const files = toggle(showsTree(), { title: "Show the files", icon: treeIcon, keys: "Mod+B" });
  const tutorial = { title: "Tutorial", icon: bookIcon, run: () => openManual("tutorial") };
  useCommands("Files and tests", [files, runAll]);
  const places = [c.file, c.symbol, c.line, c.definition, c.uses];
  const changes = [c.rename, c.format, c.comment, c.fold, c.unfold];
  return (
    <div class="code-bar">
      <ToolButton command={files} />
      <FileTabs />
      <span class="code-tools">
        <ToolButtons commands={[c.back, c.forward, c.undo, c.redo, c.find, c.format]} />
      </span>
      <IconMenu label="More commands" items={[...places, "-", c.find, c.search, "-", ...changes]} />
      {!isBeside.value && <ToolButton labelled command={tutorial} />}
    </div>
  );
}

const sides = { problems: ProblemsTab, tests: TestsTab, output: OutputTab, search: SearchTab, manual: Manual };

function Side() {
  // The manual is in one place at a time.
  useSignalEffect(() => {
    if (isBeside.value && sideTab.peek() === "manual") {
      sideTab.value = "problems";
    }
  });
  const failed = currentOutcomes().filter(({ failure }) => failure).length;
  const tabs = [
    { id: "problems", title: "Problems", badge: problems.value.length },
    { id: "tests", title: "Tests", badge: failed && `${failed} failed` },
    { id: "output", title: "Output" },
    { id: "search", title: "Search" },
    ...(isBeside.value ? [] : [{ id: "manual", title: "Manual" } as const]),
  ] as const;
  const Chosen = sides[tabs.find(({ id }) => id === sideTab.value)?.id ?? "problems"];
  return (
    <>
      <Tabs label="Beside the code" tabs={tabs} chosen={sideTab}>
        {sideTab.value === "output" && <ClearOutput />}
      </Tabs>
      <div class="column grow code-side">
        <Chosen />
      </div>
    </>
  );
}

function ClearOutput() {
  return <ToolButton command={{ title: "Clear the output", icon: icons.trash, disabled: !output.value, run: clearOutput }} />;
}

export const codePane: Pane = { Main, Side };
