import { type Signal, signal } from "@preact/signals";
import { storage } from "../../../web/page/storage";

/** All that the studio keeps in localStorage and sessionStorage has a name that starts so. The number is the format's version. */
export const STORAGE_PREFIX = "kocka/studio/1/";

/** Reports whether a stored value can be used. */
export type Accepts = (value: unknown) => boolean;

export function between(least: number, most: number): Accepts {
  return (value) => typeof value === "number" && Number.isInteger(value) && value >= least && value <= most;
}

export function listOfAll(accepts: Accepts): Accepts {
  return (value) => Array.isArray(value) && value.every(accepts);
}

const WIDEST_SCREEN = 8192;

export const isWidth = between(1, WIDEST_SCREEN);

/** Returns a signal for a preference, such as a width or a toggle, which the browser keeps if it can. */
export function remembered<T extends boolean | string>(name: string, initial: T): Signal<T extends boolean ? boolean : T>;
export function remembered<T>(name: string, initial: T, accepts: Accepts): Signal<T>;
export function remembered<T>(name: string, initial: T, accepts: Accepts = (value) => typeof value === typeof initial): Signal<T> {
  return keptAsJson(`${STORAGE_PREFIX}preference/${name}`, initial, accepts);
}

/** A value that is damaged counts as none. One that finds no room is not worth a message. */
export function keptAsJson<T>(key: string, initial: T, accepts: Accepts): Signal<T> {
  const stored = parseJson(storage.get(key) ?? "");
  let known = accepts(stored) ? (stored as T) : initial;
  const kept = signal(known);
  kept.subscribe((value) => {
    if (value !== known) {
      known = value;
      storage.set(key, JSON.stringify(value));
    }
  });
  return kept;
}

/** Returns undefined for a text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
