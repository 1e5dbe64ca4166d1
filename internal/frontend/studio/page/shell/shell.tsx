import "./shell.css";
import { useSignalEffect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { codePane } from "../code/pane";
import { debuggerPane } from "../debugger/pane";
import { ExportMenu } from "../export/menu";
import { GameView } from "../game/view";
import { mapsPane } from "../maps/pane";
import { SCREEN } from "../project/machine";
import { project } from "../project/project";
import { soundPane } from "../sound/pane";
import { spritesPane } from "../sprites/pane";
import { ProjectMenu, StoreStatus } from "../store/bar";
import { ToolButton } from "../ui/buttons";
import { type Command, describe, useCommands } from "../ui/commands";
import { Icon, icons } from "../ui/icons";
import { Empty } from "../ui/panels";
import { isWidth, remembered } from "../ui/remembered";
import { Splitter } from "../ui/splitter";
import { activePane, type PaneID } from "./navigation";
import type { Pane } from "./pane";
import { showShortcuts } from "./shortcuts";

const panes: Record<PaneID, { title: string; icon: string; pane: Pane }> = {
  code: { title: "Code", icon: icons.code, pane: codePane },
  sprites: { title: "Sprites", icon: icons.picture, pane: spritesPane },
  maps: { title: "Maps", icon: icons.map, pane: mapsPane },
  sound: { title: "Sound", icon: icons.note, pane: soundPane },
  debugger: { title: "Debugger", icon: icons.bug, pane: debuggerPane },
};

const paneCommands = (Object.keys(panes) as PaneID[]).map((id, index) => ({
  id,
  title: panes[id].title,
  keys: `Alt+${index + 1}`,
  run: () => (activePane.value = id),
}));

const help: Command = { title: "Keyboard shortcuts", icon: icons.keyboard, keys: "F1", run: showShortcuts };

const gameWidth = remembered("game/width", innerWidth < 1700 ? 1.5 * SCREEN.width : 2 * SCREEN.width, isWidth);

export function Shell() {
  useCommands("Studio", [...paneCommands, help]);
  useSignalEffect(() => {
    document.title = `${project.name.value} – Kocka Studio`;
  });
  const id = activePane.value;
  const { Main, Side } = panes[id].pane;
  return (
    <div class="shell" style={{ "--game-width": `${gameWidth.value}px` }}>
      <header class="top-bar">
        <div class="top-bar-start">
          <img src="icon.svg" width={22} height={22} alt="Kocka Studio" />
          <ProjectMenu />
        </div>
        <PaneTabs />
        <div class="top-bar-end">
          <StoreStatus />
          <ExportMenu />
          <ToolButton command={help} />
        </div>
      </header>
      <main class="pane-main" data-pane={id}>
        <Guarded key={id}>
          <Main />
        </Guarded>
      </main>
      <Splitter label="Width of the game" size={gameWidth} grows="left" least={SCREEN.width} snap={SCREEN.width / 2} />
      <aside class="game-column">
        <GameView />
        <div class="pane-side" data-pane={id}>
          <Guarded key={id}>
            <Side />
          </Guarded>
        </div>
      </aside>
    </div>
  );
}

function PaneTabs() {
  return (
    <div class="pane-tabs" role="tablist" aria-label="Panes">
      {paneCommands.map((command) => (
        <button
          key={command.id}
          type="button"
          role="tab"
          aria-selected={activePane.value === command.id}
          title={describe(command)}
          onClick={command.run}
        >
          <Icon path={panes[command.id].icon} />
          {command.title}
        </button>
      ))}
    </div>
  );
}

/** Keeps a bug in one pane from taking down the rest of the page, and with it the saving. */
function Guarded({ children }: { children: ComponentChildren }) {
  const [error, retry] = useErrorBoundary((error) => console.error(error));
  if (!error) {
    return children;
  }
  return (
    <Empty title="This pane has a bug" actions={[{ title: "Try again", run: retry }]}>
      Your files are not affected. {String(error)}
    </Empty>
  );
}
