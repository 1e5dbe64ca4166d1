import { Engine, type None, tools } from "../engine/engine";
import type { Bytes } from "../project/project";
import type { Effect, Instrument, Pattern, Song, SongPlace, SoundFile } from "./model";

export interface Reading {
  file?: SoundFile;
  problems: { line: number; message: string }[];
}

export interface Outline {
  lows: number[];
  highs: number[];
}

export type ChannelName = "song" | "trial";

// The Go package service/sound explains the methods.

export const soundTools = tools.as<{
  "sound.read"(params: { bytes: Bytes }): Reading;
  "sound.template"(params: None): { file: SoundFile };
  "sound.write"(params: SoundFile): { bytes: Bytes };
  "sound.outline"(params: Effect): Outline;
}>();

/** This worker only plays, so that nothing holds up the sound. */
export const soundEngine = new Engine<{
  "sound.prepare"(params: None): None;
  "sound.song"(params: {
    instruments: readonly Instrument[];
    patterns: readonly Pattern[];
    song: Song;
    muted: readonly boolean[];
    from?: SongPlace;
  }): None;
  "sound.note"(params: { instrument: Instrument; note: number }): None;
  "sound.effect"(params: Effect): None;
  "sound.render"(params: { channel: ChannelName; frames: number }): { bytes: Bytes; place?: SongPlace };
}>("sound");
