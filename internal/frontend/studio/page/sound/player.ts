import { signal } from "@preact/signals";
import { FRAME_TIME, FrameClock } from "../../../web/page/clock";
import { hasKeys } from "../game/focus";
import { FRAME_SAMPLES, gameHushed, SoundQueue, speaker } from "../game/speaker";
import { notifyFailure } from "../ui/overlays";
import type { Effect, Instrument, Pattern, Song, SongPlace, SoundFile } from "./model";
import { soundEngine } from "./service";

/** How long a note that is tried lasts at least, in milliseconds. */
const SHORTEST_NOTE = 220;
/** How long the game stays silent after the pane has, so that it does not come back between two notes. */
const HUSH_TIME = 2500;

/** The row that is playing, or null. */
export const playhead = signal<SongPlace | null>(null);

/** The patterns that the worker has. Sending a long song whole at each edit would leave a gap in it. */
const sentPatterns = new Map<string, Pattern>();

let queue: SoundQueue | undefined;
let pumping = false;
/** Counts what has been started or stopped, so that an answer to an earlier call is not taken for the present state. */
let requests = 0;
let songOn = false;
let noteEnd = 0;
let noteTimer: ReturnType<typeof setTimeout> | undefined;
let hushTimer: ReturnType<typeof setTimeout> | undefined;

// Someone who goes to play the game should hear it at once.
hasKeys.subscribe((playing) => {
  gameHushed.value = gameHushed.peek() && (pumping || !playing);
});

function speak(bytes: Uint8Array): void {
  const { context } = speaker;
  if (context?.state !== "running") {
    return;
  }
  queue ??= new SoundQueue(context);
  const samples = new Int16Array(bytes.slice().buffer);
  for (let at = 0; at < samples.length; at += 2 * FRAME_SAMPLES) {
    queue.add(samples.subarray(at, at + 2 * FRAME_SAMPLES), context.currentTime);
  }
}

function showPlace(place: SongPlace | null): void {
  const shown = playhead.peek();
  if (place?.position !== shown?.position || place?.row !== shown?.row) {
    playhead.value = place;
  }
}

/** Fetches each frame of sound as it is due, until the worker has nothing more to play. */
async function pump(): Promise<void> {
  let clock: FrameClock | undefined;
  for (let busy = true; busy; ) {
    const frames = clock ? clock.due(performance.now()) : 1;
    if (frames > 0) {
      const asked = requests;
      const rendering = await soundEngine.call("sound.render", { frames });
      speak(rendering.bytes);
      if (asked === requests) {
        songOn = rendering.place !== undefined;
        busy = rendering.busy;
        showPlace(rendering.place ?? null);
      }
    }
    if (!clock) {
      // The time that the worker took to start is not owed.
      clock = new FrameClock();
      clock.due(performance.now());
    }
    if (busy) {
      await new Promise((resolve) => setTimeout(resolve, FRAME_TIME / 3));
    }
  }
}

function fail(error: unknown): void {
  notifyFailure(error);
  songOn = false;
  playhead.value = null;
}

/** Plays what a call has started. */
function listen(call: Promise<unknown>): void {
  requests++;
  call.catch(fail);
  if (pumping) {
    return;
  }
  pumping = true;
  clearTimeout(hushTimer);
  gameHushed.value = true;
  pump()
    .catch(fail)
    .finally(() => {
      pumping = false;
      hushTimer = setTimeout(() => {
        gameHushed.value = false;
      }, HUSH_TIME);
    });
}

/** Makes the worker ready, so that the first key sounds as promptly as the others. */
export function preparePlayer(): void {
  soundEngine.call("sound.prepare", {}).catch(notifyFailure);
}

/** Starts a song at a place. Without one, it replaces the song that is playing, if any is. */
export function playSong(file: SoundFile, song: Song, muted: readonly boolean[], from?: SongPlace): void {
  if (from) {
    songOn = true;
    playhead.value = from;
    sentPatterns.clear();
  }
  if (songOn) {
    const patterns = file.patterns.filter(
      (pattern) => sentPatterns.get(pattern.name) !== pattern && song.order.some((play) => play.pattern === pattern.name),
    );
    for (const pattern of patterns) {
      sentPatterns.set(pattern.name, pattern);
    }
    listen(soundEngine.call("sound.song", { instruments: file.instruments, patterns, song, muted, from }));
  }
}

export function stopSong(): void {
  if (songOn) {
    songOn = false;
    playhead.value = null;
    listen(soundEngine.call("sound.stop", { song: true }));
  }
}

export function playEffect(effect: Effect): void {
  clearTimeout(noteTimer);
  noteEnd = 0;
  listen(soundEngine.call("sound.effect", effect));
}

/** Starts a note, which sounds until releaseNote, and at least for some milliseconds. */
export function playNote(instrument: Instrument, note: number, length = SHORTEST_NOTE): void {
  clearTimeout(noteTimer);
  noteEnd = performance.now() + length;
  listen(soundEngine.call("sound.note", { instrument, note }));
}

export function releaseNote(): void {
  clearTimeout(noteTimer);
  if (noteEnd > 0) {
    noteTimer = setTimeout(stopTrial, noteEnd - performance.now());
  }
}

/** Stops a note or an effect. */
export function stopTrial(): void {
  noteEnd = 0;
  if (pumping) {
    listen(soundEngine.call("sound.stop", { trial: true }));
  }
}
