import { type Signal, signal } from "@preact/signals";

const PREFIX = "kocka/studio/1/";

/** Returns a signal for a preference, such as a width or a toggle, which the browser keeps if it can. */
export function remembered<T>(name: string, initial: T): Signal<T> {
  const preference = signal(initial);
  try {
    const stored = JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
    preference.value = stored !== null && typeof stored === typeof initial ? stored : initial;
  } catch {
    // The browser allows no storage.
  }
  let known = preference.peek();
  preference.subscribe((value) => {
    try {
      if (value !== known) {
        known = value;
        localStorage.setItem(PREFIX + name, JSON.stringify(value));
      }
    } catch {
      // It is full, and a preference is not worth a message.
    }
  });
  return preference;
}
