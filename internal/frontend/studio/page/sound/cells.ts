// Changes to the cells of a pattern. A row's comment stays at its place.

import { range } from "../ui/numbers";
import { type Cell, isPitch, nearestNote, type Pattern, type Row, VOICES } from "./model";

/** Area is some cells of a pattern, with both ends included. */
export interface Area {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

/** Cells by row, and then by voice. */
export type Clip = readonly (readonly Cell[])[];

export function holds(area: Area, row: number, voice: number): boolean {
  return row >= area.top && row <= area.bottom && voice >= area.left && voice <= area.right;
}

export function emptyRows(count: number): Row[] {
  return range(count).map(() => ({ cells: range(VOICES).map(() => ({})) }));
}

export function resized(pattern: Pattern, count: number): Pattern {
  return { ...pattern, rows: [...pattern.rows, ...emptyRows(count)].slice(0, count) };
}

export function changeCells(pattern: Pattern, area: Area, change: (cell: Cell, row: number, voice: number) => Cell): Pattern {
  const changeRow = (row: Row, at: number) => ({
    ...row,
    cells: row.cells.map((cell, voice) => (holds(area, at, voice) ? change(cell, at, voice) : cell)),
  });
  return { ...pattern, rows: pattern.rows.map((row, at) => (holds(area, at, area.left) ? changeRow(row, at) : row)) };
}

export function copied(pattern: Pattern, area: Area): Clip {
  return pattern.rows.slice(area.top, area.bottom + 1).map(({ cells }) => cells.slice(area.left, area.right + 1));
}

/** What does not fit is left out. */
export function pasted(pattern: Pattern, { top, left }: Area, clip: Clip): Pattern {
  const area = { top, left, bottom: top + clip.length - 1, right: left + clip[0].length - 1 };
  return changeCells(pattern, area, (_, row, voice) => clip[row - top][voice - left]);
}

/** Leaves all notes as they are if one would leave the range, so that the way back gives the same tune. */
export function transposed(pattern: Pattern, area: Area, semitones: number): Pattern {
  const fits = ({ note }: Cell) => !isPitch(note) || nearestNote(note + semitones) === note + semitones;
  if (!copied(pattern, area).flat().every(fits)) {
    return pattern;
  }
  return changeCells(pattern, area, (cell) => (isPitch(cell.note) ? { ...cell, note: cell.note + semitones } : cell));
}

/** Moves the area's voices down from its top row by 1, or up by -1. */
export function shifted(pattern: Pattern, area: Area, by: 1 | -1): Pattern {
  return changeCells(pattern, { ...area, bottom: pattern.rows.length - 1 }, (_, row, voice) =>
    row - by < area.top ? {} : (pattern.rows[row - by]?.cells[voice] ?? {}),
  );
}

export const DRUMS = ["kick", "hat", "snare", "hat"];

/** Fills a voice with a plain beat, which needs the instruments in DRUMS. */
export function withDrums(pattern: Pattern, voice: number, beat: number): Pattern {
  const MIDDLE_C = 60;
  return changeCells(pattern, { top: 0, bottom: pattern.rows.length - 1, left: voice, right: voice }, (_, row) => {
    const drum = DRUMS[((2 * row) / beat) % DRUMS.length];
    return drum ? { note: MIDDLE_C, instrument: drum } : {};
  });
}
