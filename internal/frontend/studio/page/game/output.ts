import { signal } from "@preact/signals";
import { gameEngine } from "./console";

const KEPT_CHARACTERS = 64 * 1024;

/** The end of what the cartridge has printed. */
export const output = signal("");

export function clearOutput(): void {
  output.value = "";
}

gameEngine.on("console.output", ({ text }) => {
  output.value = (output.peek() + text).slice(-KEPT_CHARACTERS);
});
