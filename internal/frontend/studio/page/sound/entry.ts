// What the tracker's keys do to the pattern on show.

import { batch, signal } from "@preact/signals";
import type { Command } from "../ui/commands";
import { icons } from "../ui/icons";
import { between, remembered } from "../ui/remembered";
import { type Area, type Clip, changeCells, copied, DRUMS, pasted, shifted, transposed, withDrums } from "./cells";
import { area, cursor, FIELDS, following, hasSelection, moveFields, moveRows, moveTo, selectAll } from "./cursor";
import { type Cell, FULL_VOLUME, isPitch, MOST_LINES, NOTE_OFF, type Pattern } from "./model";
import { playNote, releaseNote } from "./player";
import { choose, edit, file, instrument, pattern, position, showPosition, song } from "./state";

/** How many rows the cursor goes down after an entry. */
export const entryStep = remembered("sound/step", 2, between(0, 16));

/** While it is not set, notes are only played. */
export const writing = signal(true);

/** It is set while the focus is in the instrument's editor, where keys only try the instrument. */
export const trying = signal(false);

const clipboard = signal<Clip | null>(null);

/** The area is taken now, as the edit itself may have to wait. */
function editArea(change: (pattern: Pattern, area: Area) => Pattern): void {
  const chosen = area.value;
  following.value = false;
  edit("patterns", (pattern) => change(pattern, chosen));
}

function editCells(change: (cell: Cell) => Cell): void {
  editArea((pattern, area) => changeCells(pattern, area, change));
}

/** Changes the cursor's cell and moves on, or else changes the selection. */
function enter(change: (cell: Cell) => Cell): void {
  batch(() => {
    editCells(change);
    if (!hasSelection.value) {
      moveRows(entryStep.value);
    }
  });
}

export function enterNote(note: number): void {
  const name = instrument.value?.name;
  if (name) {
    moveTo({});
    enter((cell) => ({ note, instrument: name, volume: isPitch(cell.note) ? cell.volume : undefined }));
  }
}

export function enterNoteOff(): void {
  moveTo({});
  enter(() => ({ note: NOTE_OFF }));
}

/** Takes a digit as the number of an instrument or as a volume, and reports whether the cursor is at one of those. */
export function enterDigit(digit: number): boolean {
  const field = FIELDS[cursor.value.field];
  const index = (digit || 10) - 1;
  const name = file.value?.instruments[index]?.name;
  if (field === "volume") {
    const isUsual = (cell: Cell) => isPitch(cell.note) && digit === FULL_VOLUME;
    // In a selection, only the notes get it.
    const selected = hasSelection.value;
    enter((cell) => (selected && !isPitch(cell.note) ? cell : { ...cell, volume: isUsual(cell) ? undefined : digit || undefined }));
  } else if (field === "instrument" && name) {
    choose("instruments", index);
    enter((cell) => (isPitch(cell.note) ? { ...cell, instrument: name } : cell));
  }
  return field !== "note";
}

function erase(): void {
  const onlyVolume = FIELDS[cursor.value.field] === "volume" && !hasSelection.value;
  editCells((cell) => (onlyVolume ? { ...cell, volume: undefined } : {}));
}

function eraseLast(): void {
  if (!hasSelection.value) {
    moveRows(-entryStep.value);
  }
  erase();
}

function copy(): void {
  clipboard.value = pattern.value ? copied(pattern.value, area.value) : null;
}

/** A note from another file may have an instrument that this one lacks, and then gets the chosen one. */
function paste(clip: Clip): void {
  const isKnown = (cell: Cell) => !cell.instrument || file.value?.instruments.some(({ name }) => name === cell.instrument);
  const adopt = (cell: Cell) => (isKnown(cell) ? cell : instrument.value ? { ...cell, instrument: instrument.value.name } : {});
  const adopted = clip.map((cells) => cells.map(adopt));
  editArea((pattern, area) => pasted(pattern, area, adopted));
}

function transpose(semitones: number): void {
  editArea((pattern, area) => transposed(pattern, area, semitones));
  const { note, instrument: name } = pattern.value?.rows[cursor.value.row].cells[cursor.value.voice] ?? {};
  const played = file.value?.instruments.find((instrument) => instrument.name === name);
  if (played && isPitch(note) && !hasSelection.value) {
    playNote(played, note);
    releaseNote();
  }
}

export function clipboardCommands(): Command[] {
  const clip = clipboard.value;
  const cut = () => {
    copy();
    editCells(() => ({}));
  };
  return [
    { title: "Cut", keys: "Mod+X", run: cut },
    { title: "Copy", icon: icons.copy, keys: "Mod+C", run: copy },
    { title: "Paste", keys: "Mod+V", disabled: !clip, run: () => clip && paste(clip) },
    { title: "Erase", icon: icons.eraser, keys: "Delete", run: erase },
    { title: "Select all", icon: icons.select, keys: "Mod+A", run: selectAll },
  ];
}

export function noteCommands(): Command[] {
  const name = instrument.value?.name;
  const beat = song.value?.beat ?? 1;
  const hasDrums = DRUMS.every((drum) => file.value?.instruments.some(({ name }) => name === drum));
  return [
    { title: "A semitone higher", icon: icons.up, keys: "Alt+ArrowUp", run: () => transpose(1) },
    { title: "A semitone lower", icon: icons.down, keys: "Alt+ArrowDown", run: () => transpose(-1) },
    { title: "An octave higher", keys: "Alt+Shift+ArrowUp", run: () => transpose(12) },
    { title: "An octave lower", keys: "Alt+Shift+ArrowDown", run: () => transpose(-12) },
    {
      title: "Insert a row",
      icon: icons.plus,
      keys: ["Insert", "Shift+Enter"],
      run: () => editArea((pattern, area) => shifted(pattern, area, 1)),
    },
    {
      title: "Delete a row",
      icon: icons.minus,
      keys: "Shift+Backspace",
      run: () => editArea((pattern, area) => shifted(pattern, area, -1)),
    },
    {
      title: "Use the chosen instrument",
      keys: "Alt+I",
      disabled: !name,
      run: () => editCells((cell) => (isPitch(cell.note) ? { ...cell, instrument: name } : cell)),
    },
    { title: "Fill the voice with drums", disabled: !hasDrums, run: () => editArea((pattern, { left }) => withDrums(pattern, left, beat)) },
  ];
}

function stepPosition(by: number): void {
  following.value = false;
  showPosition(position.value + by);
}

export function keyCommands(): Command[] {
  return [
    { title: "Up or down a bar", keys: ["PageUp", "PageDown"] },
    { title: "Select", keys: "Shift+arrows" },
    { title: "Next or previous voice", keys: ["Tab", "Shift+Tab"] },
    { title: "Previous pattern", keys: "Mod+ArrowUp", run: () => stepPosition(-1) },
    { title: "Next pattern", keys: "Mod+ArrowDown", run: () => stepPosition(1) },
    { title: "End the note", keys: ["A", "1"] },
    { title: "Instrument or volume", keys: "1 to 9" },
    { title: "Erase the last entry", keys: "Backspace", run: eraseLast },
    { title: "Select nothing", keys: "Escape", run: () => moveTo({}) },
  ];
}

/** Moves the cursor, and reports whether the key is one that does. */
export function steer({ key, shiftKey }: KeyboardEvent): boolean {
  const { row, voice } = cursor.value;
  const bar = 4 * (song.value?.beat ?? 1);
  const rows = { ArrowUp: -1, ArrowDown: 1, PageUp: -bar, PageDown: bar, Home: -MOST_LINES, End: MOST_LINES }[key];
  const columns = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (rows && Math.abs(rows) === 1 && !shiftKey) {
    moveRows(rows);
  } else if (rows) {
    moveTo({ row: row + rows }, shiftKey);
  } else if (columns && shiftKey) {
    moveTo({ voice: voice + columns }, true);
  } else if (columns) {
    moveFields(columns);
  }
  return Boolean(rows || columns);
}
