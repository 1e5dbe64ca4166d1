import { Engine, type None } from "../engine/engine";
import type { Bytes } from "../project/project";
import type { Effect, Instrument, Song, SongPlace, SoundFile } from "./model";

export interface Reading {
  file?: SoundFile;
  problems: { line: number; message: string }[];
}

export interface Outline {
  lows: number[];
  highs: number[];
}

/** The worker of the Sound pane. The Go package service/sound explains its methods. */
export const soundEngine = new Engine<{
  "sound.read"(params: { bytes: Bytes }): Reading;
  "sound.template"(params: None): { file: SoundFile };
  "sound.write"(params: SoundFile): { bytes: Bytes };
  "sound.outline"(params: Effect): Outline;
  "sound.prepare"(params: None): None;
  "sound.song"(params: { file: SoundFile; song: Song; muted: readonly boolean[]; from?: SongPlace }): None;
  "sound.note"(params: { instrument: Instrument; note: number }): None;
  "sound.effect"(params: Effect): None;
  "sound.stop"(params: { song?: boolean; trial?: boolean }): None;
  "sound.render"(params: { frames: number }): { bytes: Bytes; place?: SongPlace; busy: boolean };
}>("sound");
