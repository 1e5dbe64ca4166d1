import { signal } from "@preact/signals";
import { SoundQueue } from "../game/speaker";
import { notifyFailure } from "../ui/overlays";
import { Channel } from "./channel";
import type { Effect, Instrument, Pattern, Song, SongPlace, SoundFile } from "./model";
import { soundEngine } from "./service";

/** How long a note that is tried lasts at least, in milliseconds. */
const SHORTEST_NOTE = 220;
/** A song is queued this far ahead, in seconds, so that the page's work on an edit leaves no gap in it. */
const SONG_LATENCY = 0.12;

/** The row that is playing, or null. */
export const playhead = signal<SongPlace | null>(null);

const songChannel = new Channel("song", SONG_LATENCY, (place) => {
  const shown = playhead.peek();
  if (place?.position !== shown?.position || place?.row !== shown?.row) {
    playhead.value = place;
  }
});

/** It plays the note or the effect that is being tried. */
const trialChannel = new Channel("trial", SoundQueue.LATENCY);

/** The patterns that the worker has. Sending a long song whole at each edit would hold it up. */
const sentPatterns = new Map<string, Pattern>();

/** When the note that is being tried may end, or 0 if there is none. */
let noteEnd = 0;
let noteTimer: ReturnType<typeof setTimeout> | undefined;

/** Makes the worker ready, so that the first key sounds as promptly as the others. */
export function preparePlayer(): void {
  soundEngine.call("sound.prepare", {}).catch(notifyFailure);
}

function sendSong(file: SoundFile, song: Song, muted: readonly boolean[], from?: SongPlace): Promise<unknown> {
  const isNew = (pattern: Pattern) => sentPatterns.get(pattern.name) !== pattern;
  const patterns = file.patterns.filter((pattern) => isNew(pattern) && song.order.some((play) => play.pattern === pattern.name));
  for (const pattern of patterns) {
    sentPatterns.set(pattern.name, pattern);
  }
  return soundEngine.call("sound.song", { instruments: file.instruments, patterns, song, muted, from });
}

/** Starts a song at a place. Without one, it replaces the song that is playing, if any is. */
export function playSong(file: SoundFile, song: Song, muted: readonly boolean[], from?: SongPlace): void {
  if (from) {
    sentPatterns.clear();
    songChannel.start(sendSong(file, song, muted, from));
    playhead.value = from;
  } else if (songChannel.on) {
    songChannel.watch(sendSong(file, song, muted));
  }
}

export function stopSong(): void {
  songChannel.stop();
}

export function playEffect(effect: Effect): void {
  stopTrial();
  trialChannel.start(soundEngine.call("sound.effect", effect));
}

/** Starts a note, which sounds until releaseNote, and at least for some milliseconds. */
export function playNote(instrument: Instrument, note: number, length = SHORTEST_NOTE): void {
  stopTrial();
  noteEnd = performance.now() + length;
  trialChannel.start(soundEngine.call("sound.note", { instrument, note }));
}

export function releaseNote(): void {
  clearTimeout(noteTimer);
  if (noteEnd > 0) {
    noteTimer = setTimeout(stopTrial, noteEnd - performance.now());
  }
}

/** Stops a note or an effect. */
export function stopTrial(): void {
  clearTimeout(noteTimer);
  noteEnd = 0;
  trialChannel.stop();
}
