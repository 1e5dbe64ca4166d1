// Questions of the kind "who put this here?", and their answers.
import { batch, computed, effect, signal } from "@preact/signals";
import { SCREEN } from "../project/machine";
import { activePane } from "../shell/navigation";
import { notifyFailure } from "../ui/overlays";
import type { Point } from "../ui/raster";
import { canvasOf } from "../ui/thumbnail";
import { stopProfiling } from "./profiling";
import { type Answer, debug, type Line, type Named, type Part, type PixelAnswer, type Writer } from "./service";
import { isRunning, mainTab, serial, session, showSource, sideTab } from "./state";

export interface Pixel extends PixelAnswer {
  at: Point;
  picture: OffscreenCanvas;
}

export interface Finding {
  /** What the writers wrote, such as "sprite 3". */
  subject: string;
  answer: Answer;
  /** It is set if the question began with a click on the picture. */
  pixel?: Pixel;
}

export const finding = signal<Finding | null>(null);
export const searching = signal<AbortController | null>(null);

/** The stop that the finding has last led to. */
const ledTo = signal(-1);
const isFollowed = computed(() => finding.value !== null && ledTo.value === serial.value);
/** It is set while a question of the finding moves the console, so that the picture does not flicker. */
const isBusy = signal(false);

/** The game's view keeps the picture that was clicked, until the user moves on from the answer. */
export const heldPixel = computed(() => (isFollowed.value || isBusy.value ? finding.value?.pixel : undefined));

/** The line that was found, if the console cannot go there. */
const unreachable = signal<Line | null>(null);
export const foundLine = computed(() => (isFollowed.value ? unreachable.value : null));

function arrive(writer: Writer | undefined): void {
  batch(() => {
    ledTo.value = serial.peek();
    unreachable.value = writer?.replayed ? writer.place : null;
    if (writer?.place) {
      showSource(writer.place);
    }
  });
}

async function search(ask: (signal: AbortSignal) => Promise<Finding>): Promise<void> {
  const own = new AbortController();
  stopProfiling();
  batch(() => {
    isBusy.value = heldPixel.peek() !== undefined;
    searching.value = own;
    activePane.value = "debugger";
    sideTab.value = "who";
  });
  const found = await ask(own.signal).catch((error: Error) => {
    if (!/^(interrupted|context canceled)$/.test(error.message)) {
      notifyFailure(error);
    }
  });
  if (searching.peek() === own) {
    batch(() => {
      searching.value = null;
      isBusy.value = false;
      if (found) {
        finding.value = found;
        arrive(found.answer.writers.at(-1));
      }
    });
  }
}

export function askAboutPixel(x: number, y: number): void {
  const at = heldPixel.peek()?.askedAt;
  search(async (signal) => {
    const answer = await debug.call("debug.pixel", { x, y, at }, signal);
    return { subject: answer.thing, answer, pixel: { ...answer, at: { x, y }, picture: canvasOf(answer.bytes, SCREEN) } };
  });
}

/** Asks about a part of video memory: as it is now, or as it was in the picture of a pixel. */
export function askAboutPart({ name, span }: Part, pixel?: Pixel): void {
  if (span) {
    search(async (signal) => ({ subject: name, pixel, answer: await debug.call("debug.who", { span, at: pixel?.askedAt }, signal) }));
  }
}

export function askWhoWrote(named: Named): void {
  search(async (signal) => ({ subject: named.expression, answer: await debug.call("debug.who", named, signal) }));
}

export async function visit(writer: Writer): Promise<void> {
  if (!writer.replayed) {
    isBusy.value = true;
    await debug.call("debug.visit", { origin: writer.origin }).catch(notifyFailure);
  }
  batch(() => {
    isBusy.value = false;
    mainTab.value = "source";
    arrive(writer);
  });
}

export function goBack({ askedAt }: Answer): void {
  debug.call("debug.visit", { at: askedAt }).catch(notifyFailure);
}

// An answer's moments belong to one history, which playing may change.
effect(() => {
  void [session.value, isRunning.value];
  finding.value = null;
});
