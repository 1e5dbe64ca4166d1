import { FrameClock } from "./clock";
import { follow, storage } from "./storage";

const STORED = "kocka/sound";

export const SAMPLE_RATE = 48000;
export const FRAME_SAMPLES = SAMPLE_RATE / 60;

// SoundQueue plays frames of sound end to end, each as a buffer that starts on
// an exact sample. An AudioWorklet would not do: a host's page on plain http has none.
export class SoundQueue {
  // Each frame is followed by a fade to silence, which the next one cancels. So no gap can click.
  static FADE = 96;
  // A frame is stretched by at most this many samples, half a per cent, to follow the sound card's clock.
  static MOST_STRETCH = 4;
  static LATENCY = 0.045;

  #context: BaseAudioContext & { baseLatency?: number };
  #latency: number;
  // The sample at which the queued sound ends, and its last value in each channel.
  #end = 0;
  #last = [0, 0];
  // How many samples more than the aim are queued, averaged over the frames.
  #excess = 0;

  // The latency is in seconds.
  constructor(context: BaseAudioContext, latency = SoundQueue.LATENCY) {
    this.#context = context;
    this.#latency = latency;
  }

  // add takes a frame's samples, left and right by turns, and the context's time.
  add(samples: Int16Array, time: number): void {
    const now = Math.ceil(time * SAMPLE_RATE);
    const block = Math.round((this.#context.baseLatency ?? 0) * SAMPLE_RATE);
    const aim = this.#latency * SAMPLE_RATE + block;
    if (this.#end <= now + block) {
      this.#end = now + aim;
      this.#last = [samples[0], samples[1]];
      this.#excess = 0;
    } else if (this.#end > now + aim + FrameClock.MOST_DUE * FRAME_SAMPLES) {
      return;
    }
    this.#excess += (this.#end - now - aim - this.#excess) / 32;
    const stretch = Math.max(-SoundQueue.MOST_STRETCH, Math.min(SoundQueue.MOST_STRETCH, Math.trunc(-this.#excess / 160)));
    const length = FRAME_SAMPLES + stretch;

    const buffer = this.#context.createBuffer(2, length + SoundQueue.FADE, SAMPLE_RATE);
    this.#last = this.#last.map((last, channel) => SoundQueue.#fill(buffer.getChannelData(channel), samples, channel, last));
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(this.#context.destination);
    source.start(this.#end / SAMPLE_RATE);
    this.#end += length;
  }

  // fill resamples one channel, which follows a frame that ended at the level before, and returns its own last level.
  static #fill(out: Float32Array, samples: Int16Array, channel: number, before: number): number {
    const length = out.length - SoundQueue.FADE;
    const level = (i: number) => (i < 0 ? before : samples[2 * i + channel]);
    const fade = (i: number) => Math.max(0, 1 - (i + 1) / SoundQueue.FADE);
    const last = level(FRAME_SAMPLES - 1);
    for (let i = 0; i < length; i++) {
      const at = ((i + 1) * FRAME_SAMPLES) / length - 1;
      const next = Math.ceil(at);
      out[i] = (level(next) + (level(next - 1) - level(next)) * (next - at) - before * fade(i)) / 32768;
    }
    for (let i = 0; i < SoundQueue.FADE; i++) {
      out[length + i] = (last * fade(i)) / 32768;
    }
    return last;
  }
}

interface SpeakerListener {
  muted(muted: boolean): void;
  say(text: string): void;
}

/** Speaker plays the console's sound, from the first key or tap on: a browser allows none before. */
export class Speaker {
  #muted = false;
  #context: AudioContext | null = null;
  #queue: SoundQueue | null = null;
  #silenced = false;
  #listener: SpeakerListener;

  constructor(listener: SpeakerListener) {
    this.#listener = listener;
    follow(STORED, ({ muted }) => this.#setMuted(muted === true));
    for (const gesture of ["keydown", "pointerup", "touchend", "click"]) {
      addEventListener(gesture, () => this.#wake(), { capture: true });
    }
  }

  toggleMute(): void {
    this.#setMuted(!this.#muted);
    storage.update(STORED, { muted: this.#muted });
  }

  #setMuted(muted: boolean): void {
    this.#muted = muted;
    this.#listener.muted(muted);
    // On iOS, only "playback" is heard with the silent switch on. It stops other music, which a muted game must not.
    const { audioSession } = navigator as { audioSession?: { type: string } };
    if (audioSession) {
      audioSession.type = muted ? "ambient" : "playback";
    }
  }

  /** It is null until the browser allows sound. */
  get context(): AudioContext | null {
    return this.#context;
  }

  /** Plays a frame of sound, which it asks for only if that can be heard. */
  play(samples: () => Int16Array): void {
    if (!this.#muted && this.#context?.state === "running") {
      this.#queue?.add(samples(), this.#context.currentTime);
    }
  }

  #wake(): void {
    try {
      this.#context ??= new AudioContext({ sampleRate: SAMPLE_RATE, latencyHint: "interactive" });
    } catch {
      this.#fail();
      return;
    }
    if (!this.#queue) {
      this.#queue = new SoundQueue(this.#context);
      this.#context.addEventListener("error", () => this.#fail());
    }
    if (this.#context.state !== "running") {
      this.#context.resume().catch(() => this.#fail());
    }
  }

  #fail(): void {
    if (!this.#silenced) {
      this.#listener.say("There is no sound device, so the game is silent");
    }
    this.#silenced = true;
  }
}
