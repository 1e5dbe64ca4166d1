// Plays the song that is on show, and keeps the player and the view in step with each other.

import { computed, signal, untracked, useSignalEffect } from "@preact/signals";
import type { Command } from "../ui/commands";
import { icons } from "../ui/icons";
import { range } from "../ui/numbers";
import { cursor, following } from "./cursor";
import { type SongPlace, VOICES } from "./model";
import { playhead, playSong, stopSong } from "./player";
import { file, position, showPosition, song } from "./state";

export const muted = signal<readonly boolean[]>(range(VOICES).map(() => false));

/** It is set while only the pattern on show is played, again and again. */
const repeating = signal(false);

const isPlaying = computed(() => playhead.value !== null);

/** The place in the order that is playing. */
export const playingPosition = computed(() => playhead.value && (repeating.value ? position.value : playhead.value.position));

const played = computed(() =>
  song.value && repeating.value ? { ...song.value, order: [song.value.order[position.value]], loop: 0 } : song.value,
);

function send(from?: SongPlace): void {
  const [sounds, tune, silent] = [file.value, played.value, muted.value];
  if (sounds && tune) {
    untracked(() => playSong(sounds, tune, silent, from));
  }
}

function start(from: SongPlace, onlyPattern = false): void {
  stopSong();
  repeating.value = onlyPattern;
  following.value = true;
  send(from);
}

export function toggleMute(voice: number): void {
  muted.value = muted.value.with(voice, !muted.value[voice]);
}

export function isSolo(voice: number): boolean {
  return muted.value.every((silent, other) => silent === (other !== voice));
}

export function toggleSolo(voice: number): void {
  const wasSolo = isSolo(voice);
  muted.value = muted.value.map((_, other) => !wasSolo && other !== voice);
}

/** Lets edits be heard, and the view follow, while the component is mounted. */
export function usePlayback(): void {
  useSignalEffect(() => send());
  useSignalEffect(() => {
    if (following.value && playingPosition.value !== null) {
      showPosition(playingPosition.value);
    }
  });
}

export function playCommands(): Command[] {
  const playing = isPlaying.value;
  return [
    playing
      ? { title: "Stop", icon: icons.stop, keys: "Space", run: stopSong }
      : { title: "Play the song", icon: icons.play, keys: "Space", run: () => start({ position: 0, row: 0 }) },
    {
      title: "Repeat this pattern",
      icon: "M11 2l2.5 2.5L11 7M13.5 4.5H5.5a3 3 0 0 0-3 3M5 14l-2.5-2.5L5 9M2.5 11.5h8a3 3 0 0 0 3-3",
      keys: "Shift+Space",
      pressed: playing && repeating.value,
      run: () => (playing && repeating.value ? stopSong() : start({ position: 0, row: 0 }, true)),
    },
    {
      title: "Play from the cursor",
      icon: "M3 3v10M6.5 3.2v9.6L14 8z",
      keys: "Enter",
      run: () => start({ position: position.value, row: cursor.value.row }),
    },
    {
      title: "Follow the song as it plays",
      icon: icons.eye,
      pressed: playing && following.value,
      disabled: !playing,
      run: () => (following.value = !following.value),
    },
  ];
}
