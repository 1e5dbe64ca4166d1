import { signal } from "@preact/signals";

/** It is set while the keys are the game's. */
export const hasKeys = signal(false);

/** What had the focus before the game. */
let before: HTMLElement | null = null;

export function focusGame(): void {
  document.querySelector<HTMLElement>(".game-screen")?.focus();
}

export function tookFocus(event: FocusEvent): void {
  before = (event.relatedTarget as HTMLElement | null) ?? before;
  hasKeys.value = true;
}

/** Gives the keys back to where they came from, or else to the pane. */
export function leaveGame(): void {
  (document.activeElement as HTMLElement | null)?.blur();
  const main = document.querySelector(".pane-main");
  (main?.contains(before) ? before : main?.querySelector<HTMLElement>(".cm-content"))?.focus({ preventScroll: true });
}
