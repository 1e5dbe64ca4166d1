// What the pane is showing, and the edits that its parts share.

import { batch, computed, signal } from "@preact/signals";
import { fileOnShow } from "../shell/navigation";
import { clamp } from "../ui/numbers";
import { between, remembered } from "../ui/remembered";
import { changeBlock } from "./blocks";
import { openSounds } from "./document";
import { type BlockOf, type Kind, patternAt, type SoundFile } from "./model";

export const soundDocument = computed(() => {
  const path = fileOnShow("sound");
  return path ? openSounds(path) : undefined;
});

export const file = computed(() => soundDocument.value?.reading.value?.file);

/** These are kept as they were set, and are brought within the file as they are read: an undo can shorten any list. */
const wanted = {
  kind: signal<"songs" | "effects">("songs"),
  index: signal(0),
  instrument: signal(0),
  position: signal(0),
};

function nearest<T>(list: readonly T[] | undefined, index: number): T | undefined {
  return list?.[Math.min(index, list.length - 1)];
}

const shownKind = computed(() => {
  const kind = wanted.kind.value;
  return file.value?.[kind].length ? kind : kind === "songs" ? "effects" : "songs";
});

/** One of these two is on show, unless the file has neither. */
export const song = computed(() => (shownKind.value === "songs" ? nearest(file.value?.songs, wanted.index.value) : undefined));
export const effect = computed(() => (shownKind.value === "effects" ? nearest(file.value?.effects, wanted.index.value) : undefined));

export const instrument = computed(() => nearest(file.value?.instruments, wanted.instrument.value));

/** The place in the song's order whose pattern is on show. */
export const position = computed(() => clamp(wanted.position.value, 0, (song.value?.order.length ?? 1) - 1));
export const pattern = computed(() => file.value && song.value && patternAt(file.value, song.value, position.value));

/** The octave of the lower row of keys. */
export const octave = remembered("sound/octave", 4, between(1, 7));

export function choose(kind: "songs" | "effects" | "instruments", index: number): void {
  batch(() => {
    if (kind === "instruments") {
      wanted.instrument.value = index;
    } else if (kind !== wanted.kind.peek() || index !== wanted.index.peek()) {
      wanted.kind.value = kind;
      wanted.index.value = index;
      wanted.position.value = 0;
    }
  });
}

export function showPosition(index: number): void {
  wanted.position.value = index;
}

export function editFile(change: (file: SoundFile) => SoundFile, gesture?: unknown): void {
  soundDocument.peek()?.edit(change, gesture);
}

const shownBlocks = { songs: song, effects: effect, instruments: instrument, patterns: pattern };

/** Changes the song, effect, instrument or pattern that is on show. */
export function edit<K extends Kind>(kind: K, change: (block: BlockOf<K>) => BlockOf<K>, gesture?: unknown): void {
  const name = shownBlocks[kind].peek()?.name ?? "";
  editFile((file) => changeBlock(file, kind, name, change), gesture);
}

/** Sets one field. Changes to it in a row, as its number is typed or its slider is dragged, are undone together. */
export function setField<K extends Kind, F extends keyof BlockOf<K> & string>(kind: K, field: F, value: BlockOf<K>[F]): void {
  const gesture = typeof value === "number" ? `${kind} ${shownBlocks[kind].peek()?.name} ${field}` : undefined;
  edit(kind, (block) => ({ ...block, [field]: value }), gesture);
}
