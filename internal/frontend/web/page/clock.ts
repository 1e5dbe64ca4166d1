export const FRAME_TIME = 1000 / 60;

/** FrameClock turns the refreshes of any display into 60 frames a second. */
export class FrameClock {
  // Time beyond this many frames is let go, not caught up.
  static MOST_DUE = 6;

  #last: number | null = null;
  #owed = 0;

  /** Takes the time in milliseconds, and returns how many frames to play now. */
  due(now: number): number {
    const passed = Math.max(0, now - (this.#last ?? now)) / FRAME_TIME;
    this.#last = Math.max(now, this.#last ?? now);
    this.#owed = Math.min(this.#owed + passed, FrameClock.MOST_DUE);
    // Keeping to the display's own beat while the debt is small stops jitter from giving 0, 2, 0, 2.
    const beat = Math.floor(passed + 0.25);
    const frames = Math.abs(this.#owed - beat) < 0.75 ? beat : Math.max(0, Math.round(this.#owed));
    this.#owed -= frames;
    return frames;
  }
}
