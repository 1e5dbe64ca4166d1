// The tracker's cursor and selection.

import { batch, computed, signal } from "@preact/signals";
import { clamp } from "../ui/numbers";
import type { Area } from "./cells";
import { VOICES } from "./model";
import { pattern } from "./state";

export const FIELDS = ["note", "instrument", "volume"] as const;

export interface Spot {
  row: number;
  voice: number;
  /** An index into FIELDS. */
  field: number;
}

const wanted = signal<Spot>({ row: 0, voice: 0, field: 0 });
/** The selection's other corner. */
const anchor = signal<Spot | null>(null);

/** It is set while the view goes with the playhead, which ends when the user does something else in it. */
export const following = signal(true);

const lastRow = computed(() => (pattern.value?.rows.length ?? 1) - 1);

function within(spot: Spot): Spot {
  return { row: clamp(spot.row, 0, lastRow.value), voice: clamp(spot.voice, 0, VOICES - 1), field: spot.field };
}

export const cursor = computed(() => within(wanted.value));

export const hasSelection = computed(() => anchor.value !== null);

/** The selection, or else the cursor's cell. */
export const area = computed((): Area => {
  const [a, b] = [cursor.value, within(anchor.value ?? cursor.value)];
  return {
    top: Math.min(a.row, b.row),
    bottom: Math.max(a.row, b.row),
    left: Math.min(a.voice, b.voice),
    right: Math.max(a.voice, b.voice),
  };
});

export function moveTo(spot: Partial<Spot>, selecting = false): void {
  batch(() => {
    anchor.value = selecting ? (anchor.value ?? cursor.value) : null;
    wanted.value = within({ ...cursor.value, ...spot });
    following.value = false;
  });
}

/** Moves down or up, and comes in at the other end of the pattern. */
export function moveRows(by: number): void {
  const count = lastRow.value + 1;
  moveTo({ row: (((cursor.value.row + by) % count) + count) % count });
}

export function moveFields(by: number): void {
  const column = clamp(cursor.value.voice * FIELDS.length + cursor.value.field + by, 0, VOICES * FIELDS.length - 1);
  moveTo({ voice: Math.floor(column / FIELDS.length), field: column % FIELDS.length });
}

export function selectAll(): void {
  batch(() => {
    moveTo({ row: lastRow.value, voice: VOICES - 1 });
    moveTo({ row: 0, voice: 0, field: 0 }, true);
  });
}
