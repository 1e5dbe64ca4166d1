// What the timeline draws, and how.
import { signal } from "@preact/signals";
import { progress } from "../game/console";
import { FRAMES_A_SECOND } from "../project/machine";
import { canvasOf } from "../ui/thumbnail";
import { grouped, percent } from "../ui/wording";
import { oneAtATime } from "./requests";
import { type Columns, debug } from "./service";
import { session } from "./state";
import { roundFrames, type Stretch, timeOf } from "./stretch";

// The rows, from the top, in pixels.
const RULER = 15;
const STILL = { width: 80, height: 45 };
const BARS = { top: RULER + STILL.height + 3, height: 30 };
const BUTTONS = { top: BARS.top + BARS.height + 2, height: 3 };
export const FILM_HEIGHT = BUTTONS.top + BUTTONS.height + 2;

const MOST_STILLS = 300;
const MOST_COLUMNS = 2000;

interface Strip extends Stretch {
  width: number;
}

const columns = signal<(Columns & { from: number; step: number }) | null>(null);

/** Each still is good for a slot of some frames: `within` is how far from its frame it may have been taken. */
const stills = new Map<number, { picture: OffscreenCanvas; within: number }>();
const stillsChanged = signal(0);
let stillsBelongTo = "";

/** Returns how many frames a picture stands for, and for each slot its first frame and the one in its middle. */
function slotsOf({ start, span, width }: Strip): { step: number; slots: { frame: number; middle: number }[] } {
  const { first, last } = progress.peek();
  const step = Math.ceil((span * (STILL.width + 1)) / width);
  const slots = [];
  for (let frame = first + Math.floor((start - first) / step) * step; frame < start + span && frame <= last; frame += step) {
    slots.push({ frame, middle: Math.min(frame + Math.floor(step / 2), last) });
  }
  return { step, slots };
}

let wanted: Strip;

const fetchWanted = oneAtATime(async () => {
  const strip = wanted;
  const step = Math.ceil(strip.span / Math.min(strip.width, MOST_COLUMNS));
  const from = Math.floor(strip.start / step) * step;
  const seen = await debug.call("debug.timeline", { from, to: Math.ceil(strip.start + strip.span), step });
  const history = `${session.peek()} ${seen.take}`;
  if (history !== stillsBelongTo || stills.size > MOST_STILLS) {
    stills.clear();
    stillsBelongTo = history;
  }
  const film = slotsOf(strip);
  const within = Math.floor(film.step / 2);
  const frames = film.slots.map(({ middle }) => middle).filter((frame) => (stills.get(frame)?.within ?? Infinity) > within);
  if (frames.length > 0) {
    const { bytes, exact, width, height } = await debug.call("debug.film", { frames, within });
    for (const [i, isExact] of exact.entries()) {
      const picture = bytes && canvasOf(bytes.subarray(4 * width * height * i), { width, height });
      picture && stills.set(frames[i], { picture, within: isExact ? within : Infinity });
    }
    stillsChanged.value++;
  }
  columns.value = { ...seen, from, step };
});

export function fetchFilm(strip: Strip): void {
  wanted = strip;
  fetchWanted();
}

/** Says what a frame has cost, and which buttons were held in it. */
export function describeFrame(frame: number): { text: string; overran: boolean } {
  const seen = columns.value;
  const i = seen ? Math.floor((frame - seen.from) / seen.step) : -1;
  if (!seen?.cycles[i]) {
    return { text: "", overran: false };
  }
  const cost = `${seen.step > 1 ? "up to " : ""}${grouped(seen.cycles[i])} cycles`;
  const share = seen.overran[i] ? "out of cycles" : `${percent(seen.cycles[i] / progress.peek().budget)} of the budget`;
  const held = seen.buttonNames.filter((_, bit) => (seen.buttons[i] >> bit) & 1).join(" ");
  return { text: `${cost}, ${share}${held && `; holding ${held}`}`, overran: seen.overran[i] };
}

export function paintFilm(canvas: HTMLCanvasElement, strip: Strip): void {
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const style = getComputedStyle(canvas);
  const painter: Painter = {
    context,
    strip,
    xOf: (frame) => Math.round(((frame - strip.start) * strip.width) / strip.span),
    use(colour) {
      context.fillStyle = style.getPropertyValue(`--${colour}`);
    },
  };
  canvas.width = Math.round(strip.width * devicePixelRatio);
  canvas.height = Math.round(FILM_HEIGHT * devicePixelRatio);
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = "10px system-ui, sans-serif";
  paintRuler(painter);
  paintStills(painter);
  paintBars(painter);
}

interface Painter {
  context: CanvasRenderingContext2D;
  strip: Strip;
  xOf(frame: number): number;
  use(colour: string): void;
}

function paintRuler({ context, strip, xOf, use }: Painter): void {
  const step = roundFrames((70 * strip.span) / strip.width);
  use("dim");
  for (let frame = Math.floor(strip.start / step) * step; frame < strip.start + strip.span; frame += step) {
    context.fillRect(xOf(frame), 3, 1, RULER - 4);
    context.fillText(step < FRAMES_A_SECOND / 2 ? grouped(frame) : timeOf(frame), xOf(frame) + 4, RULER - 4);
  }
}

function paintStills({ context, strip, xOf }: Painter): void {
  void stillsChanged.value;
  const end = xOf(progress.peek().last + 1);
  for (const { frame, middle } of slotsOf(strip).slots) {
    // While new pictures are on their way, as in a zoom, the nearest stands in.
    const nearest = [...stills.keys()].reduce((a, b) => (Math.abs(b - middle) < Math.abs(a - middle) ? b : a), Infinity);
    const picture = stills.get(nearest)?.picture;
    const width = Math.min(STILL.width, end - xOf(frame));
    if (picture && width > 0) {
      context.drawImage(picture, 0, 0, width, STILL.height, xOf(frame), RULER, width, STILL.height);
    }
  }
}

function paintBars({ context, strip, xOf, use }: Painter): void {
  const seen = columns.value;
  const { budget } = progress.peek();
  if (!seen || !budget) {
    return;
  }
  // Most games use a small part of the budget, and their bars should still be seen. One spike may go over the top.
  const usual = seen.cycles.toSorted((a, b) => b - a)[seen.cycles.length > 20 ? 1 : 0] / budget;
  const top = seen.overran.includes(true) ? 1 : ([0.02, 0.05, 0.1, 0.25, 0.5].find((share) => share >= usual) ?? 1);
  for (const [i, cycles] of seen.cycles.entries()) {
    const x = xOf(seen.from + i * seen.step);
    const room = xOf(seen.from + (i + 1) * seen.step) - x;
    const height = Math.min(BARS.height, Math.ceil((BARS.height * cycles) / budget / top));
    use(seen.overran[i] ? "alarm" : cycles > 0.75 * budget ? "orange" : "good");
    context.fillRect(x, BARS.top + BARS.height - height, strip.width > 6 * strip.span ? room - 1 : room, height);
    if (seen.buttons[i]) {
      use("violet");
      context.fillRect(x, BUTTONS.top, room, BUTTONS.height);
    }
  }
  const label = top === 1 ? "the budget of cycles" : `${100 * top}% of the budget`;
  const labelWidth = context.measureText(label).width + 8;
  use("night");
  context.fillRect(strip.width - labelWidth, BARS.top, labelWidth, 13);
  use("dim");
  for (let x = 0; x < strip.width; x += 6) {
    context.fillRect(x, BARS.top, 3, 1);
  }
  use("faint");
  context.fillText(label, strip.width - labelWidth + 4, BARS.top + 11);
}
