import type { Engine } from "./engine";
import { follow, isListPerButton, storage } from "./storage";

const STORED_KEYS = "kocka/keys";
const STORED_LAYOUT = "kocka/layout";

/** A button of one of the pads. */
export interface Job {
  player: number;
  bit: number;
}

type KeyNames = Pick<Engine, "keyPrompt" | "keyLabels">;

/** Chromium tells the layout to pages on https and to files. */
interface LayoutSource {
  keyboard?: { getLayoutMap?(): Promise<Map<string, string>> };
}

/** Keyboard knows keys by position, and keeps the user's changes to them. */
export class Keyboard {
  /** For each player and button, values of KeyboardEvent.code. */
  #keys: string[][][] = [];
  #defaults: string[][][];
  #engine: KeyNames;
  #relabel: () => void;
  #held = new Set<string>();
  /** What each key types, as far as the browser has told or the user has shown. */
  #layout = new Map<string, string>();

  constructor(defaults: string[][][], engine: KeyNames, relabel: () => void) {
    this.#defaults = defaults;
    this.#engine = engine;
    this.#relabel = relabel;
    follow(STORED_KEYS, ({ keys }) => {
      const isPlayer = (buttons: unknown) => isListPerButton(buttons, defaults[0].length, "string");
      this.#keys = Array.isArray(keys) && keys.length === defaults.length && keys.every(isPlayer) ? keys : structuredClone(defaults);
      relabel();
    });
    follow(STORED_LAYOUT, ({ typed }) => this.#learn(Object.entries(typed ?? {})));
    (navigator as LayoutSource).keyboard?.getLayoutMap?.().then(
      (layout) => this.#learn([...layout]),
      () => {}, // a page inside another may not ask
    );
  }

  #learn(layout: [code: string, typed: unknown][]): void {
    for (const [code, typed] of layout) {
      this.#layout.set(code, String(typed));
    }
    this.#relabel();
  }

  /** Learns what is printed on a key from a press, which is the only way in most browsers. */
  observe(event: KeyboardEvent): void {
    const { code, key } = event;
    const modified = event.shiftKey || event.altKey || event.ctrlKey || event.metaKey || event.getModifierState("AltGraph");
    if (modified || !code || !key || this.#layout.get(code) === key) {
      return;
    }
    const before = this.labelOf(code);
    this.#learn([[code, key]]);
    if (this.labelOf(code) !== before) {
      storage.update(STORED_LAYOUT, { typed: Object.fromEntries(this.#layout) });
    }
  }

  /** Returns the labels of the keys that work a button. */
  labels({ player, bit }: Job): string[] {
    return this.#labels(this.#keys[player][bit]);
  }

  /** Returns what a prompt shows for a button, or null if it has no key. */
  prompt({ player, bit }: Job): string | null {
    const [code] = this.#keys[player][bit];
    return code === undefined ? null : this.#engine.keyPrompt(code, this.#layout.get(code) ?? "");
  }

  labelOf(code: string): string {
    return this.#labels([code])[0];
  }

  #labels(codes: string[]): string[] {
    const typed = codes.map((code) => this.#layout.get(code) ?? "");
    return this.#engine.keyLabels(codes, typed);
  }

  jobOf(code: string): Job | undefined {
    const jobs = this.#keys.map((buttons, player) => ({ player, bit: buttons.findIndex((codes) => codes.includes(code)) }));
    return jobs.find((job) => job.bit >= 0);
  }

  /** Reports whether a key that is held makes the others part of the game, and not of a shortcut. */
  get modifierIsButton(): boolean {
    return [...this.#held].some((code) => /^(Control|Alt|Meta)/.test(code));
  }

  press(code: string): void {
    this.#held.add(code);
  }

  release(code: string): void {
    this.#held.delete(code);
  }

  releaseAll(): void {
    this.#held.clear();
  }

  /** Returns the buttons of both players. */
  read(): number[] {
    const down = (code: string) => this.#held.has(code);
    return this.#keys.map((buttons) => buttons.reduce((mask, codes, bit) => mask | (Number(codes.some(down)) << bit), 0));
  }

  /** Gives a key to one button, and takes it from any other. Reports whether the browser has stored that. */
  bind({ player, bit }: Job, code: string): boolean {
    this.#keys = this.#keys.map((buttons) => buttons.map((codes) => codes.filter((other) => other !== code)));
    this.#keys[player][bit] = [code];
    this.#relabel();
    return storage.update(STORED_KEYS, { keys: this.#keys });
  }

  reset(): void {
    this.#keys = structuredClone(this.#defaults);
    storage.remove(STORED_KEYS);
    this.#relabel();
  }
}
