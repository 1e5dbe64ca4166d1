// A sound file as the Go package internal/toolchain/assets/sound gives it, which also has the limits.
// Fields that are not named here, such as comments, must be copied with what they belong to.
import { clamp } from "../ui/numbers";

export const VOICES = 4;
export const FULL_VOLUME = 9;
export const NOTE_OFF = 1;
export const LOWEST_NOTE = 12;
export const HIGHEST_NOTE = 119;
export const NO_LOOP = -1;
/** Of rows in a pattern, places in an order, and steps in an effect. */
export const MOST_LINES = 128;

export const WAVES = ["square", "pulse25", "pulse12", "pulse6", "triangle", "saw", "noise"] as const;
export type Wave = (typeof WAVES)[number];

interface Commented {
  readonly comment?: { above?: string[]; beside?: string };
}

export interface Block {
  readonly name: string;
}

export interface Instrument extends Block {
  readonly wave: Wave;
  readonly volume: number;
  readonly fade: number;
  readonly sustain: number;
  readonly vibrato: number;
  readonly slide: number;
  readonly pan: number;
  readonly transpose: number;
}

export interface Cell {
  readonly note?: number;
  readonly instrument?: string;
  readonly volume?: number;
}

export interface Row extends Commented {
  readonly cells: readonly Cell[];
}

export interface Pattern extends Block {
  readonly rows: readonly Row[];
}

export interface Play extends Commented {
  readonly pattern: string;
}

export interface Song extends Block {
  readonly tempo: number;
  readonly beat: number;
  readonly order: readonly Play[];
  readonly loop: number;
}

export interface Step extends Commented {
  readonly wave: Wave;
  readonly note: number;
  readonly frames: number;
  readonly volume: number;
  readonly glide?: boolean;
  readonly fade?: boolean;
}

export interface Effect extends Block {
  readonly voice: number;
  readonly priority: number;
  readonly steps: readonly Step[];
}

export interface SoundFile {
  readonly instruments: readonly Instrument[];
  readonly patterns: readonly Pattern[];
  readonly songs: readonly Song[];
  readonly effects: readonly Effect[];
}

/** Names one of a file's lists. */
export type Kind = keyof SoundFile;
export type BlockOf<K extends Kind> = SoundFile[K][number];

/** A row of a song. */
export interface SongPlace {
  position: number;
  row: number;
}

/** Returns the nearest note that a file can have. */
export function nearestNote(note: number): number {
  return clamp(Math.round(note), LOWEST_NOTE, HIGHEST_NOTE);
}

export function isPitch(note: number | undefined): note is number {
  return note !== undefined && note > NOTE_OFF;
}

export function noteName(note: number): string {
  return ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"][note % 12] + (Math.floor(note / 12) - 1);
}

/** Returns the pattern at a place in a song's order. */
export function patternAt(file: SoundFile, song: Song, position: number): Pattern {
  return file.patterns.find(({ name }) => name === song.order[position].pattern) as Pattern;
}

export function songSeconds(file: SoundFile, song: Song): number {
  const rows = song.order.reduce((sum, _, position) => sum + patternAt(file, song, position).rows.length, 0);
  return (60 * rows) / song.beat / song.tempo;
}
