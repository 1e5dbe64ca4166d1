import { reveal } from "../shell/navigation";
import { ToolButton, ToolButtons } from "../ui/buttons";
import { type Command, useCommands } from "../ui/commands";
import { Icon, icons } from "../ui/icons";
import { Menu, showContextMenu } from "../ui/menu";
import { ask, confirm } from "../ui/overlays";
import { loadLayer, usesOf } from "./code";
import { flagOf } from "./format/part";
import { mapIcons } from "./icons";
import { addLayer, changeLayer, layersWithin, neighbourOf, swapLayers, withValues } from "./model/layers";
import type { Layer, LayerKind, TileMap } from "./model/map";
import { usesOfLayer } from "./model/source";
import type { Session } from "./session";

const kindIcons: Record<LayerKind, string> = { tiles: icons.map, objects: mapIcons.objects, image: icons.picture, group: mapIcons.group };

function refuseName(map: TileMap, name: string, renamed?: Layer): string {
  if (name === "") {
    return "Give the layer a name.";
  }
  const isTaken = map.layers.some((other) => other.key !== renamed?.key && other.name.normalize() === name.normalize());
  return isTaken ? "Another layer has that name." : "";
}

/** Changes a layer as it is now, since the file may have changed while a dialog was open. */
function changeNow(session: Session, { key }: Layer, change: (map: TileMap, layer: Layer) => TileMap): void {
  const layer = session.document.value?.layers.find((other) => other.key === key);
  if (layer) {
    session.withCode(() => session.change(change(session.map, layer)));
  }
}

async function add(session: Session, kind: "tiles" | "objects"): Promise<void> {
  const { map } = session;
  const names = (kind === "tiles" ? ["Ground", "Front"] : ["Things"]).concat(`Layer ${map.layers.length + 1}`);
  const value = names.find((name) => !refuseName(map, name));
  const title = kind === "tiles" ? "New tile layer" : "New object layer";
  const name = await ask({ title, label: "Name", action: "Add", value, refuse: (name) => refuseName(map, name) });
  if (name && session.document.value) {
    const [added, key] = addLayer(session.map, kind, name, session.layer);
    session.withCode(() => session.change(added));
    session.chooseLayer(key);
  }
}

async function rename(session: Session, layer: Layer): Promise<void> {
  const { map } = session;
  const refuse = (name: string) => refuseName(map, name, layer);
  const name = await ask({ title: "Rename the layer", label: "Name", action: "Rename", value: layer.name, refuse });
  if (name) {
    changeNow(session, layer, (map, layer) => withValues(map, layer, { name }));
  }
}

async function remove(session: Session, layer: Layer): Promise<void> {
  const { map, path } = session;
  const [use] = layersWithin(map, layer).flatMap((inner) => usesOfLayer(usesOf(path), map, inner));
  const text = `Line ${use?.place.line} of ${use?.place.path} loads it as ${use?.asset}. The game will not build until you change that line.`;
  if (!use || (await confirm({ title: `Delete "${layer.name}"?`, text, action: "Delete", danger: true }))) {
    changeNow(session, layer, (map, { address }) => changeLayer(map, address, () => undefined));
  }
}

function showCommand(session: Session, layer: Layer): Command {
  return {
    title: `${layer.visible ? "Hide" : "Show"} ${layer.name}`,
    icon: layer.visible ? icons.eye : icons.eyeShut,
    run: () => session.change(withValues(session.map, layer, { visible: !layer.visible })),
  };
}

function lockCommand(session: Session, layer: Layer): Command {
  const locked = flagOf(layer.part, "locked");
  return {
    title: `${locked ? "Unlock" : "Lock"} ${layer.name}`,
    icon: mapIcons.lock,
    run: () => session.change(withValues(session.map, layer, { locked: !locked })),
  };
}

function layerCommands(session: Session, layer: Layer): Command[] {
  const { map } = session;
  const move = (title: string, icon: string, keys: string, other: Layer | undefined): Command => {
    const run = () => {
      const moved = swapLayers(map, layer, other as Layer);
      session.change(moved);
      session.chooseLayer(moved.layers.find(({ part }) => part === layer.part)?.key ?? "");
    };
    return { title, icon, keys, disabled: !other, run };
  };
  return [
    move("Raise the layer", icons.up, "Mod+Shift+ArrowUp", neighbourOf(map, layer, 1)),
    move("Lower the layer", icons.down, "Mod+Shift+ArrowDown", neighbourOf(map, layer, -1)),
    { title: "Rename the layer…", icon: icons.pencil, keys: "F2", run: () => rename(session, layer) },
    { title: "Delete the layer", icon: icons.trash, run: () => remove(session, layer) },
  ];
}

export function LayersPanel({ session }: { session: Session }) {
  const { map, layer } = session;
  const commands = layer ? layerCommands(session, layer) : [];
  const step = (title: string, keys: string, by: number): Command => {
    const next = layer && map.layers[map.layers.indexOf(layer) + by];
    return { title, keys, disabled: !next, run: () => session.chooseLayer((next as Layer).key) };
  };
  useCommands("Layers", [step("Go to the layer above", "PageUp", 1), step("Go to the layer below", "PageDown", -1), ...commands]);
  const additions: Command[] = [
    { title: "Tile layer…", icon: kindIcons.tiles, disabled: map.infinite, run: () => add(session, "tiles") },
    { title: "Object layer…", icon: kindIcons.objects, run: () => add(session, "objects") },
  ];
  return (
    <section class="section map-layers" aria-label="Layers">
      <header>
        <h3>Layers</h3>
        <Menu label="Add a layer" items={additions}>
          <Icon path={icons.plus} />
        </Menu>
      </header>
      <div class="grow scroll">
        {map.layers.toReversed().map((layer) => (
          <LayerRow key={layer.key} session={session} layer={layer} />
        ))}
      </div>
      <div class="map-layer-buttons">
        <ToolButtons commands={commands} />
      </div>
      {layer && <InTheCode session={session} layer={layer} />}
    </section>
  );
}

function LayerRow({ session, layer }: { session: Session; layer: Layer }) {
  const show = showCommand(session, layer);
  const lock = lockCommand(session, layer);
  const showMenu = (event: MouseEvent) => {
    session.chooseLayer(layer.key);
    showContextMenu(event, [...layerCommands(session, layer), "-", show, lock]);
  };
  return (
    <div class={layer.shown ? "item map-layer" : "item map-layer hidden"} aria-current={layer === session.layer}>
      <button
        type="button"
        class="grow"
        style={{ paddingLeft: `${12 * layer.address.length - 2}px` }}
        aria-label={layer.name}
        onClick={() => session.chooseLayer(layer.key)}
        onDblClick={() => rename(session, layer)}
        onContextMenu={showMenu}
      >
        <Icon path={layer.problem ? icons.warning : kindIcons[layer.kind]} />
        <span class="clip">{layer.name}</span>
      </button>
      {flagOf(layer.part, "locked") && <ToolButton command={lock} />}
      <ToolButton command={show} />
    </div>
  );
}

function InTheCode({ session, layer }: { session: Session; layer: Layer }) {
  if (layer.kind === "image" || layer.kind === "group") {
    return <footer class="faint">{layer.kind === "image" ? "The game does not get image layers." : "Choose a layer in the group."}</footer>;
  }
  const [use] = usesOfLayer(usesOf(session.path), session.map, layer);
  if (!use) {
    return (
      <footer>
        <span class="faint">The code does not load it.</span>
        <button type="button" disabled={Boolean(layer.problem)} onClick={() => loadLayer(session.loadable, layer)}>
          Add the lines
        </button>
      </footer>
    );
  }
  return (
    <footer>
      <span class="faint">The code loads it as</span>
      <button type="button" class="link mono" title={`${use.place.path}:${use.place.line}`} onClick={() => reveal(use.place)}>
        <span class="clip">{use.asset}</span>
      </button>
    </footer>
  );
}
