// The edits of the effect that is on show. Each is heard at once.

import { computed, signal } from "@preact/signals";
import { clamp } from "../ui/numbers";
import type { Step } from "./model";
import { playEffect } from "./player";
import { edit, effect } from "./state";

const wanted = signal(0);

export const chosenStep = computed(() => clamp(wanted.value, 0, (effect.value?.steps.length ?? 1) - 1));

export function chooseStep(index: number): void {
  wanted.value = index;
}

export function tryEffect(): void {
  if (effect.value) {
    playEffect(effect.value);
  }
}

/** Is silent, for the middle of a stroke. */
export function drawSteps(change: (steps: readonly Step[]) => readonly Step[], gesture?: unknown): void {
  edit("effects", (effect) => ({ ...effect, steps: change(effect.steps) }), gesture);
}

export function editSteps(change: (steps: readonly Step[]) => readonly Step[], gesture?: unknown): void {
  drawSteps(change, gesture);
  tryEffect();
}

export function setAllSteps(fields: Partial<Step>): void {
  editSteps((steps) => steps.map((step) => ({ ...step, ...fields })));
}

export function setChosenStep(fields: Partial<Step>): void {
  const index = chosenStep.value;
  const gesture = `step ${effect.value?.name} ${index} ${Object.keys(fields)}`;
  editSteps((steps) => steps.map((step, i) => (i === index ? { ...step, ...fields } : step)), gesture);
}
