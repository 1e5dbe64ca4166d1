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

/** A silence of up to this many frames is played, so that music keeps its time. A longer one costs the page nothing. */
const LONGEST_REST = 60;
let silentFrames = 0;

/** Plays whole frames of the game's sound. */
export function playFrames(samples: Int16Array): void {
  for (let at = 0; at < samples.length && !gameHushed.peek(); at += 2 * FRAME_SAMPLES) {
    const frame = samples.subarray(at, at + 2 * FRAME_SAMPLES);
    silentFrames = frame.some(Boolean) ? 0 : silentFrames + 1;
    if (silentFrames <= LONGEST_REST) {
      speaker.play(() => frame);
    }
  }
}
