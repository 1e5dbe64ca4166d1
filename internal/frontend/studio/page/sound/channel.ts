import { FRAME_TIME, FrameClock } from "../../../web/page/clock";
import { hasKeys } from "../game/focus";
import { FRAME_SAMPLES, gameHushed, SoundQueue, speaker } from "../game/speaker";
import { notifyFailure } from "../ui/overlays";
import type { SongPlace } from "./model";
import { type ChannelName, soundEngine } from "./service";

/** How long the game stays silent after the pane has, in milliseconds, so that it does not come back between two notes. */
const HUSH_TIME = 2500;

let audible = 0;
let hushTimer: ReturnType<typeof setTimeout> | undefined;

function updateHush(): void {
  gameHushed.value = audible > 0;
}

// Someone who goes to play the game should hear it at once.
hasKeys.subscribe((playing) => playing && updateHush());

/** Channel carries the sound of one of the worker's consoles to the speaker. */
export class Channel {
  /** It is set from a start until the sound has ended or been stopped. */
  on = false;
  #name: ChannelName;
  #latency: number;
  #heard: (place: SongPlace | null) => void;
  #queue: SoundQueue | undefined;
  #pumping = false;
  /** Counts the starts and stops, so that an answer from before one is not taken for the present state. */
  #turn = 0;

  /** The latency is in seconds. Heard is told of each row as it reaches the speaker, and of the end. */
  constructor(name: ChannelName, latency: number, heard: (place: SongPlace | null) => void = () => {}) {
    this.#name = name;
    this.#latency = latency;
    this.#heard = heard;
  }

  /** Plays what a call has started. */
  start(call: Promise<unknown>): void {
    this.#turn++;
    this.on = true;
    this.watch(call);
    if (!this.#pumping) {
      void this.#pump();
    }
  }

  /** Stops, and tells the user, if a call fails. */
  watch(call: Promise<unknown>): void {
    call.catch((error) => this.#fail(error));
  }

  stop(): void {
    this.#turn++;
    this.on = false;
    this.#heard(null);
  }

  #fail(error: unknown): void {
    notifyFailure(error);
    this.stop();
  }

  async #pump(): Promise<void> {
    this.#pumping = true;
    this.#queue = undefined; // a queue that has run low would stretch the sound until it had filled again
    audible++;
    clearTimeout(hushTimer);
    updateHush();
    try {
      // The clock starts after the first frame, as the time that the worker may take to start is not owed.
      await this.#fetch(1);
      for (const clock = new FrameClock(); this.on; ) {
        const frames = clock.due(performance.now());
        await (frames > 0 ? this.#fetch(frames) : new Promise((resolve) => setTimeout(resolve, FRAME_TIME / 3)));
      }
    } catch (error) {
      this.#fail(error);
    }
    this.#pumping = false;
    audible--;
    clearTimeout(hushTimer);
    hushTimer = setTimeout(updateHush, HUSH_TIME);
  }

  async #fetch(frames: number): Promise<void> {
    const turn = this.#turn;
    const { bytes, place } = await soundEngine.call("sound.render", { channel: this.#name, frames });
    const { context } = speaker;
    if (context?.state === "running") {
      this.#queue ??= new SoundQueue(context, this.#latency);
      const samples = new Int16Array(bytes.slice().buffer);
      for (let at = 0; at < samples.length; at += 2 * FRAME_SAMPLES) {
        this.#queue.add(samples.subarray(at, at + 2 * FRAME_SAMPLES), context.currentTime);
      }
    }
    if (turn === this.#turn) {
      this.on = place !== undefined;
      setTimeout(() => turn === this.#turn && this.#heard(place ?? null), 1000 * this.#latency);
    }
  }
}
