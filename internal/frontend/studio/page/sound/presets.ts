import { clamp, range } from "../ui/numbers";
import { nearestNote, type Step, type Wave } from "./model";

/** Returns steps whose notes and volumes are functions of the time, which goes from 0 to 1. */
function curve(wave: Wave, count: number, frames: number, note: (t: number, i: number) => number, volume: (t: number) => number): Step[] {
  return range(count).map((i) => ({
    wave,
    frames,
    note: nearestNote(note(i / (count - 1), i)),
    volume: Math.round(volume(i / (count - 1))),
  }));
}

function dying(from: number): (t: number) => number {
  return (t) => from * (1 - 0.92 * t);
}

function gliding(steps: Step[]): Step[] {
  return steps.map((step) => ({ ...step, glide: true }));
}

const CHORD = [0, 4, 7, 12];

export const PRESETS: Record<string, Step[]> = {
  Jump: gliding(curve("pulse25", 8, 2, (t) => 55 + 22 * t ** 0.8, dying(170))),
  Coin: curve("square", 12, 2, (_, i) => (i < 2 ? 81 : 88), dying(150)),
  Laser: curve("saw", 14, 1, (t) => 100 - 48 * t ** 0.7, dying(170)),
  Hit: [
    ...curve(
      "noise",
      3,
      1,
      (t) => 84 - 12 * t,
      () => 220,
    ),
    ...curve("square", 7, 1, (t) => 52 - 18 * t, dying(190)),
  ],
  Explosion: gliding(curve("noise", 20, 2, (t, i) => 62 - 40 * t + 5 * (i % 2), dying(255))),
  "Power-up": curve(
    "pulse25",
    16,
    2,
    (_, i) => 60 + 4 * Math.floor(i / 4) + CHORD[i % 4],
    (t) => 160 * Math.min(1, 0.15 + 3 * (1 - t)),
  ),
  Blip: curve(
    "square",
    4,
    1,
    () => 81,
    (t) => 140 - 70 * t ** 2,
  ),
  Footstep: curve("noise", 4, 1, (t) => 70 - 14 * t, dying(90)),
  Splash: gliding(
    curve(
      "noise",
      16,
      2,
      (t) => 78 + 22 * t,
      (t) => 170 * Math.min(0.3 + 5 * t, 1.2 - 1.15 * t),
    ),
  ),
  Alarm: gliding(
    curve(
      "pulse12",
      12,
      4,
      (_, i) => 74 + [0, 5, 8, 5][i % 4],
      () => 150,
    ),
  ),
  Win: curve(
    "pulse25",
    12,
    4,
    (_, i) => 72 + [0, 4, 7, 12, 12, 7][Math.min(i, 6) % 6] + (i >= 6 ? 12 : 0),
    (t) => 160 * Math.min(1, 2.1 - 2 * t),
  ),
  Lose: gliding(
    curve(
      "triangle",
      16,
      4,
      (t, i) => 64 - 20 * t + (i % 2),
      (t) => 250 * Math.min(1, 3.1 - 3 * t),
    ),
  ),
};

const TONES: readonly Wave[] = ["square", "pulse25", "pulse12", "triangle", "saw"];

/** Returns a similar effect: higher or lower, steeper or flatter, and now and then with another wave. */
export function varied(steps: readonly Step[], random: () => number = Math.random): Step[] {
  const between = (least: number, most: number) => least + (most - least) * random();
  const middle = steps.reduce((sum, { note }) => sum + note, 0) / steps.length;
  // A shift leans toward the middle of the range, so that varying again and again stays there.
  const shift = Math.round(between(1, 6)) * (random() < (middle - 30) / 80 ? -1 : 1);
  const stretch = between(0.8, 1.25);
  const tilt = between(-3, 3);
  const tone = random() < 0.35 ? TONES[Math.floor(between(0, TONES.length))] : undefined;
  const frames = random() < 0.25 ? Math.sign(between(-1, 1)) : 0;
  return steps.map((step, i) => ({
    ...step,
    note: nearestNote(middle + shift + (step.note - middle) * stretch + tilt * (i / steps.length - 0.5)),
    wave: step.wave === "noise" ? step.wave : (tone ?? step.wave),
    frames: clamp(step.frames + frames, 1, 255),
  }));
}

/** Returns new steps with the comments of the old ones. */
export function replaced(old: readonly Step[], steps: readonly Step[]): Step[] {
  return steps.map((step, i) => ({ ...step, comment: old[i]?.comment }));
}
