// Making, renaming and deleting, with the questions that they ask.

import { effect, useSignal } from "@preact/signals";
import { building } from "../game/build";
import { restart } from "../game/console";
import { addLoadingLines, freeName, surveySource } from "../project/loading";
import { MAIN_FILE, relativePath, stemOf, withExtension } from "../project/paths";
import { project } from "../project/project";
import { quoted } from "../project/source";
import { reveal } from "../shell/navigation";
import { setter } from "../ui/commands";
import { Checkbox, Select, TextField } from "../ui/fields";
import { ask, confirm, DialogForm, notify, showDialog } from "../ui/overlays";
import { addBlock, countNotes, freeBlockName, refuseName, removeBlock, renameBlock, singular } from "./blocks";
import { DRUMS, emptyRows, withDrums } from "./cells";
import { moveTo } from "./cursor";
import { type BlockOf, type Kind, type SoundFile, VOICES } from "./model";
import { stopSong } from "./player";
import { PRESETS } from "./presets";
import { soundTools } from "./service";
import { choose, editFile, file, soundDocument } from "./state";
import { tryEffect } from "./steps";
import { assetNames, findUses, uncomment } from "./uses";

/** The kinds that the pane lists. */
export type Listed = Exclude<Kind, "patterns">;

const EXTENSION = ".ksound";
const NEW_ROWS = 32;
const NEW_BEAT = 4;
const DRUM_VOICE = 2;

/** Adds the asset's line to the code, unless it has one. */
export async function ensureAsset(path: string): Promise<void> {
  if (assetNames(path).length === 0) {
    const name = freeName(await surveySource(), stemOf(path));
    await addLoadingLines({ declarations: [`asset ${name} = sound(${quoted(relativePath(MAIN_FILE, path))})`] });
  }
}

/** Adds a line to the start of main, and starts the game again so that the line runs. */
export async function playAtStart(line: string): Promise<void> {
  stopSong();
  if (!uncomment(line)) {
    await addLoadingLines({ setup: [line] });
  }
  await new Promise<void>((built) =>
    effect(function (this: { dispose(): void }) {
      if (!building.value) {
        this.dispose();
        built();
      }
    }),
  );
  await restart();
}

function withSong(file: SoundFile, name: string, drums: boolean): SoundFile {
  const pattern = { name: freeBlockName(file, "patterns", "part1"), rows: emptyRows(NEW_ROWS) };
  const song = { name, tempo: 120, beat: NEW_BEAT, order: [{ pattern: pattern.name }], loop: 0 };
  return addBlock(addBlock(file, "patterns", drums ? withDrums(pattern, DRUM_VOICE, NEW_BEAT) : pattern), "songs", song);
}

export async function newFile(): Promise<void> {
  const pathOf = (text: string) => withExtension(text, EXTENSION);
  const value = project.freePath("sounds", EXTENSION);
  const answer = await ask({
    title: "New sound file",
    label: "File",
    action: "Create",
    value,
    refuse: (text) => project.refusePath(pathOf(text)),
  });
  if (answer) {
    const path = pathOf(answer);
    const template = await soundTools.call("sound.template", {});
    const { bytes } = await soundTools.call("sound.write", withSong(template.file, "theme", true));
    project.create(path, bytes);
    reveal({ path });
    await ensureAsset(path);
  }
}

/** Adds a block to the file on show by a change, and shows it. */
async function add(kind: Listed, change: (file: SoundFile) => SoundFile): Promise<void> {
  const index = file.value?.[kind].length ?? 0;
  editFile(change);
  choose(kind, index);
  if (kind === "effects") {
    tryEffect();
  }
  if (kind !== "instruments" && soundDocument.value) {
    await ensureAsset(soundDocument.value.path);
  }
}

export async function newSong(sounds: SoundFile): Promise<void> {
  const hasDrums = DRUMS.every((drum) => sounds.instruments.some(({ name }) => name === drum));
  const answer = await showDialog<{ name: string; drums: boolean }>("New song", ({ close }) => {
    const form = useSignal({ name: freeBlockName(sounds, "songs", "tune"), drums: hasDrums });
    const set = (fields: Partial<typeof form.value>) => (form.value = { ...form.value, ...fields });
    return (
      <DialogForm action="Create" problem={refuseName(sounds, "songs", form.value.name)} submit={() => close(form.value)} cancel={close}>
        <TextField label="Name" value={form.value.name} onChange={(name) => set({ name })} />
        {hasDrums && <Checkbox label="Start with a drum beat" value={form.value.drums} onChange={(drums) => set({ drums })} />}
      </DialogForm>
    );
  });
  if (answer) {
    moveTo({ row: 0, voice: 0, field: 0 });
    await add("songs", (file) => withSong(file, answer.name, answer.drums));
  }
}

/** Asks for a name, and for which of some models the new block starts as. The name follows the model until it is typed. */
async function newFromModel<K extends Listed>(sounds: SoundFile, kind: K, models: readonly BlockOf<K>[]): Promise<void> {
  const block = await showDialog<BlockOf<K>>(`New ${singular(kind)}`, ({ close }) => {
    const model = useSignal(models.find(({ name }) => !refuseName(sounds, kind, name)) ?? models[0]);
    const typed = useSignal<string | undefined>(undefined);
    const name = typed.value ?? freeBlockName(sounds, kind, model.value.name);
    return (
      <DialogForm action="Create" problem={refuseName(sounds, kind, name)} submit={() => close({ ...model.value, name })} cancel={close}>
        <TextField label="Name" value={name} onChange={setter(typed)} />
        <Select label="Start from" value={model.value} choices={models.map((model) => [model, model.name])} onChange={setter(model)} />
      </DialogForm>
    );
  });
  if (block) {
    await add(kind, (file) => addBlock(file, kind, block));
  }
}

export function newEffect(sounds: SoundFile): Promise<void> {
  const models = Object.entries(PRESETS).map(([title, steps]) => ({
    name: title.toLowerCase().replace("-", "_"),
    voice: VOICES - 1,
    priority: 1,
    steps,
  }));
  return newFromModel(sounds, "effects", models);
}

export async function newInstrument(sounds: SoundFile): Promise<void> {
  const template = await soundTools.call("sound.template", {});
  await newFromModel(sounds, "instruments", template.file.instruments);
}

export function duplicate<K extends Listed>(kind: K, block: BlockOf<K>): Promise<void> {
  return add(kind, (file) => addBlock(file, kind, { ...block, name: freeBlockName(file, kind, block.name) }));
}

function usesOf(kind: Kind, name: string) {
  return (kind === "songs" || kind === "effects") && soundDocument.value ? findUses(soundDocument.value.path, name) : [];
}

export async function askToRename(kind: Kind, name: string): Promise<void> {
  const refuse = (text: string) => (text === name || !file.value ? "" : refuseName(file.value, kind, text));
  const answer = await ask({ title: `Rename the ${singular(kind)}`, label: "Name", action: "Rename", value: name, refuse });
  if (answer && answer !== name) {
    const [use] = usesOf(kind, name);
    editFile((file) => renameBlock(file, kind, name, answer));
    if (use) {
      notify("Renamed it in the code too.", { action: { title: "Show", run: () => reveal(use) } });
    }
  }
}

/** Asks first only if something uses the block: anything else is simply undone. */
export async function askToDelete(kind: Listed, name: string): Promise<void> {
  const uses = usesOf(kind, name);
  const notes = kind === "instruments" && file.value ? countNotes(file.value, name) : 0;
  const places = uses.slice(0, 3).map(({ path, line }) => `${path}, line ${line}`);
  const text = notes
    ? `It plays ${notes === 1 ? "a note, which" : `${notes} notes, which`} will be deleted too.`
    : `The code uses it (${places.join("; ")}${uses.length > places.length ? "; and more" : ""}). The game will not build until you change that.`;
  if (notes + uses.length > 0 && !(await confirm({ title: `Delete ${name}?`, text, action: "Delete", danger: true }))) {
    return;
  }
  editFile((file) => removeBlock(file, kind, name));
  if (uses.length > 0) {
    notify(`The code still uses ${name}.`, { action: { title: "Show", run: () => reveal(uses[0]) } });
  }
}
