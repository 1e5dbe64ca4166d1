// Which frames the timeline shows.

import { FRAMES_A_SECOND } from "../project/machine";
import { clamp } from "../ui/numbers";

const LEAST_SPAN = 10;
const FIRST_SPAN = 2 * FRAMES_A_SECOND;

/** A stretch of frames. Its numbers may have fractions. */
export interface Stretch {
  start: number;
  span: number;
}

interface History {
  first: number;
  last: number;
}

/** Returns the stretch that holds the whole history. It grows in leaps, so that the pictures mostly stand still. */
export function whole({ first, last }: History): Stretch {
  let span = FIRST_SPAN;
  while (span <= last - first) {
    span = Math.round(1.5 * span);
  }
  return { start: first, span };
}

/** Keeps a stretch within the whole one. */
export function limited({ start, span }: Stretch, history: History): Stretch {
  const all = whole(history);
  const fitting = clamp(span, LEAST_SPAN, all.span);
  return { start: clamp(start, all.start, all.start + all.span - fitting), span: fitting };
}

/** Zooms in by a factor, and leaves one frame where it is. */
export function zoomed(old: Stretch, factor: number, around: number, history: History): Stretch {
  const { span } = limited({ ...old, span: old.span / factor }, history);
  return limited({ start: around - ((around - old.start) * span) / old.span, span }, history);
}

/** Turns the page if a frame lies outside the stretch. */
export function showing(old: Stretch, frame: number, history: History): Stretch {
  if (frame >= old.start && frame < old.start + old.span) {
    return old;
  }
  return limited({ ...old, start: frame - old.span * (frame < old.start ? 0.75 : 0.25) }, history);
}

/** Returns the least round number of frames that is not below some: 1, 2, 5, 10, half a second, and then round times. */
export function roundFrames(least: number): number {
  const seconds = [0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800];
  const hour = 3600 * FRAMES_A_SECOND;
  return [1, 2, 5, 10, ...seconds.map((time) => time * FRAMES_A_SECOND)].find((step) => step >= least) ?? hour * Math.ceil(least / hour);
}

/** Returns the time of a frame, such as "2.5 s" or "1:05". */
export function timeOf(frame: number): string {
  const seconds = frame / FRAMES_A_SECOND;
  if (seconds < 60) {
    return `${Math.floor(10 * seconds) / 10} s`;
  }
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}
