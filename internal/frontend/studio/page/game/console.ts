import { computed, signal } from "@preact/signals";
import type { ComponentChild } from "preact";
import { Engine } from "../engine/engine";
import { activePane } from "../shell/navigation";
import { notifyFailure } from "../ui/overlays";
import type { Breakpoint, Cartridge, ConsoleEvents, ConsoleMethods, Frame, Loaded, PlacedBreakpoint, SentStatus } from "./protocol";
import { isEditing } from "./typing";

export { focusGame } from "./focus";
export type { Breakpoint, PlacedBreakpoint, Reason } from "./protocol";

interface Status extends SentStatus {
  /** It is set if the user is editing, or an edit has caused this stop. Then it must not change the pane. */
  quiet: boolean;
}

/** A worker that crashes again within this many milliseconds is not started a third time. */
const CRASH_PAUSE = 10_000;

const noGame = { state: "empty", reason: "", explanation: "", frame: 0, first: 0, last: 0, test: "", byEdit: false, quiet: true } as const;

/** The worker with the game and its debugger. */
export const gameEngine = new Engine<ConsoleMethods, ConsoleEvents>("console");

export const status = signal<Status>({ ...noGame, session: 0, serial: 0, pointer: false, buttons: [] });
export const hasEnded = computed(() => ["halted", "faulted", "testPassed", "testFailed"].includes(status.value.reason));

/** It changes with each picture. */
export const progress = signal<Omit<Frame, "bytes" | "same">>({
  frame: 0,
  first: 0,
  last: 0,
  cycles: 0,
  budget: 1,
  stuck: false,
  build: 0,
});
export const placedBreakpoints = signal<readonly PlacedBreakpoint[]>([]);
/** What the user should know of the last reload, or of a crash. */
export const news = signal("");
/** It is set while the worker is down. */
export const crashed = signal(false);

/** It is set from the bar's button until the next click on the picture. */
export const pickingOnce = signal(false);
/** It is set while a plain click on the picture asks about its pixel. */
export const clickPicks = computed(() => {
  const { state, pointer } = status.value;
  return pickingOnce.value || (activePane.value === "debugger" && (state === "stopped" || (state === "running" && !pointer)));
});
/** It gets the pixel of each such click, and of each Alt+click. */
export const pixelHandler = signal<((x: number, y: number) => void) | null>(null);
/** It is shown in a box that covers the picture exactly. */
export const overlay = signal<ComponentChild>(null);

let breakpoints: readonly Breakpoint[] = [];
let latest: { cartridge: Cartridge; twin?: Cartridge } | null = null;
let lastCrash = Number.NEGATIVE_INFINITY;
/** A new worker counts its sessions from 1 again. */
let sessionsBefore = 0;
const preparations: (() => void)[] = [];

gameEngine.on("console.status", (sent) => {
  status.value = { ...sent, session: sessionsBefore + sent.session, serial: status.peek().serial + 1, quiet: sent.byEdit || isEditing() };
});
gameEngine.on("console.frame", ({ bytes: _, ...rest }) => {
  progress.value = rest;
});
gameEngine.on("console.breakpoints", ({ placed }) => {
  placedBreakpoints.value = placed;
});
gameEngine.on("crash", () => {
  const { session, serial } = status.peek();
  const again = performance.now() - lastCrash < CRASH_PAUSE;
  lastCrash = performance.now();
  sessionsBefore = session;
  crashed.value = true;
  status.value = { ...noGame, session, serial: serial + 1, pointer: false, buttons: [] };
  if (!again) {
    recover();
  }
});

/** Lets a call fail in silence. One that only tells the worker something fails only in a crash, which is reported by itself. */
export async function tell(call: Promise<unknown>): Promise<void> {
  await call.catch(() => {});
}

/** Calls prepare now, and for each worker that replaces a crashed one, before that gets the game. */
export function prepareWorker(prepare: () => void): void {
  preparations.push(prepare);
  prepare();
}

async function recover(): Promise<void> {
  crashed.value = false;
  for (const prepare of preparations) {
    prepare();
  }
  setBreakpoints(breakpoints);
  if (latest) {
    const { cartridge, twin } = latest;
    await Promise.all([load(cartridge), twin && loadTwin(twin)]);
  }
  news.value = "The console crashed, so the game has started again. Your files are not affected.";
}

function report({ restart }: Loaded): void {
  news.value = restart && `Restarted, because ${restart}.`;
}

export async function load(cartridge: Cartridge): Promise<void> {
  latest = { cartridge };
  if (crashed.peek()) {
    return recover();
  }
  await gameEngine.call("console.load", cartridge).then(report, (error: Error) => {
    news.value = crashed.peek() ? "" : `The edit was not taken up: ${error.message}.`;
  });
}

export async function loadTwin(twin: Cartridge): Promise<void> {
  if (latest && !crashed.peek()) {
    latest.twin = twin;
    await tell(gameEngine.call("console.loadTwin", twin));
  }
}

async function order(call: Promise<unknown>): Promise<void> {
  news.value = "";
  await call.catch(notifyFailure);
}

/** In the past, it plays the history, until the player presses a button. */
export function run(): Promise<void> {
  return order(gameEngine.call("console.run", {}));
}

export function pause(): Promise<void> {
  return order(gameEngine.call("console.pause", {}));
}

export function stepFrame(): Promise<void> {
  return order(gameEngine.call("console.stepFrame", {}));
}

/** Starts the game, or the test, again. */
export function restart({ clearSave = false } = {}): Promise<void> {
  return crashed.peek() ? recover() : order(gameEngine.call("console.restart", { clearSave }));
}

/** Runs a test in the game's place. */
export function debugTest(name: string): Promise<void> {
  return order(gameEngine.call("console.debugTest", { name }));
}

export function leaveTest(): Promise<void> {
  return order(gameEngine.call("console.leaveTest", {}).then(report));
}

/** Takes the whole list, with lines as the files have them now. */
export function setBreakpoints(list: readonly Breakpoint[]): void {
  breakpoints = list;
  // An editor may move them before it has written the file.
  queueMicrotask(() => {
    if (breakpoints === list && !crashed.peek()) {
      tell(gameEngine.call("console.setBreakpoints", { breakpoints }));
    }
  });
}
