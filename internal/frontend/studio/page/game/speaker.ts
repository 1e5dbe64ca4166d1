import { signal } from "@preact/signals";
import { FRAME_SAMPLES, Speaker } from "../../../web/page/speaker";
import { notify } from "../ui/overlays";

export { FRAME_SAMPLES, SoundQueue } from "../../../web/page/speaker";

/** Whether the user has muted the game. */
export const muted = signal(false);

/** While it is set, the game is silent, so that something else can be heard. */
export const gameHushed = signal(false);

/** The game's speaker. Other sounds make a SoundQueue of their own on its context. */
export const speaker = new Speaker({
  say: notify,
  muted(value) {
    muted.value = value;
  },
});

/** Plays whole frames of the game's sound. */
export function playFrames(samples: Int16Array): void {
  for (let at = 0; at < samples.length && !gameHushed.peek(); at += 2 * FRAME_SAMPLES) {
    speaker.play(() => samples.subarray(at, at + 2 * FRAME_SAMPLES));
  }
}
