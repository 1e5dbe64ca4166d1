// What is chosen for every picture alike.

import { type Signal, signal } from "@preact/signals";
import type { Command } from "../ui/commands";
import { remembered } from "../ui/remembered";

export type Tool = "pencil" | "eraser" | "fill" | "line" | "rectangle" | "ellipse" | "select" | "picker";

export const tool = signal<Tool>("pencil");
export const brushSize = signal(1);
export const filled = signal(false);
export const pixelGrid = remembered("sprites/pixelGrid", true);
export const cellGrid = remembered("sprites/cellGrid", true);
export const onionSkin = signal(false);

export const largestBrush = 16;

/** Returns a function that sets a signal. */
export function setter<T>(target: Signal<T>): (value: T) => void {
  return (value) => {
    target.value = value;
  };
}

export function toggle(flag: Signal<boolean>, command: Command): Command {
  return { ...command, pressed: flag.value, run: () => setter(flag)(!flag.value) };
}
