import "./maps.css";
import { reveal } from "../shell/navigation";
import type { Pane } from "../shell/pane";
import { ToolButtons, Toolbar } from "../ui/buttons";
import { useCommands } from "../ui/commands";
import { icons } from "../ui/icons";
import { Empty } from "../ui/panels";
import { FilePicker } from "../ui/picker";
import { undoCommands } from "./commands";
import { Editor } from "./editor";
import { LayersPanel } from "./layers-panel";
import { newMapCommand } from "./new-map";
import { ObjectPanel } from "./object-panel";
import { objectTool, type Session, sessionOnShow } from "./session";
import { TilesetPanel } from "./tileset-panel";

function Main() {
  const session = sessionOnShow();
  if (!session) {
    return (
      <Empty title="This project has no map yet" icon={icons.map} actions={[newMapCommand]}>
        A map is a level that you paint with tiles, with objects such as coins and enemies on it. It is saved in Tiled's format.
      </Empty>
    );
  }
  return session.document.value ? <Editor key={session.path} session={session} /> : <Unreadable session={session} />;
}

function Unreadable({ session }: { session: Session }) {
  const { path, document } = session;
  const undo = undoCommands(session);
  useCommands("Edit the map", undo);
  return (
    <>
      <Toolbar label="Map">
        <FilePicker editor="maps" commands={[newMapCommand]} />
        <ToolButtons commands={undo} />
      </Toolbar>
      <Empty
        title={`${path} cannot be edited here`}
        icon={icons.warning}
        actions={[{ title: "Open as text", run: () => reveal({ path }, "code") }]}
      >
        {document.error} The file has not been changed.
      </Empty>
    </>
  );
}

function Side() {
  const session = sessionOnShow();
  if (!session?.document.value) {
    return <Empty>A map's tiles and layers appear here.</Empty>;
  }
  const showsObjects = session.layer?.kind === "objects";
  return (
    <div class="columns map-side" key={session.path}>
      <div class="column grow">
        {(!showsObjects || objectTool.value === "tile") && <TilesetPanel session={session} />}
        {showsObjects && <ObjectPanel session={session} brief={objectTool.value === "tile"} />}
      </div>
      <LayersPanel session={session} />
    </div>
  );
}

export const mapsPane: Pane = { Main, Side };
