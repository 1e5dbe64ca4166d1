// What service/console takes and gives.

import type { Controls } from "../../../web/page/engine";
import type { None } from "../engine/engine";
import type { Place } from "../project/paths";
import type { Bytes } from "../project/project";

/** Where the console is in its history, in frames. */
interface Progress {
  frame: number;
  first: number;
  last: number;
}

export type Reason = "" | "paused" | "step" | "point" | "brk" | "start" | "halted" | "faulted" | "testPassed" | "testFailed";

export interface SentStatus extends Progress {
  state: "empty" | "running" | "stopped";
  reason: Reason;
  explanation: string;
  place?: Place;
  /** The name of the test that is debugged, or "". */
  test: string;
  /** It changes with each new history: at power-on, at a reload, and for a test. */
  session: number;
  /** It changes with each status. */
  serial: number;
  byEdit: boolean;
  /** A line of the game's set-up that has been edited since it ran. */
  outdated?: Place;
  /** Whether the cartridge reads the pointer, and what it calls each button. */
  pointer: boolean;
  buttons: string[];
}

/** Its bytes are the picture in RGBA, then the sound of each frame since the last one. */
export interface Frame extends Progress {
  cycles: number;
  budget: number;
  /** Whether the game has not come to a wait for a second. */
  stuck: boolean;
  build: number;
  /** Whether the picture is as it was, and so does not follow the sound in the bytes. */
  same: boolean;
  bytes?: Bytes;
}

export interface Breakpoint {
  path: string;
  line: number;
  condition?: string;
  disabled?: boolean;
}

export interface PlacedBreakpoint {
  path: string;
  line: number;
  /** The first line from there on that has code, or 0 if there is a problem. */
  placedLine: number;
  problem: string;
}

export interface Cartridge {
  build: number;
  bytes: Bytes;
}

export interface Loaded {
  /** Why the game could not go on, or "". */
  restart: string;
}

export interface Input {
  pads: number[];
  pointer: { x: number; y: number; buttons: number };
}

export type Control = { code: string; typed: string } | { input: number; padName: string };

export interface Label {
  label: string;
  prompt: string;
}

export interface ConsoleMethods {
  "console.load"(cartridge: Cartridge): Loaded;
  "console.loadTwin"(twin: Cartridge): None;
  "console.loadSave"(file: { bytes: Bytes }): None;
  "console.play"(params: { frames: number }): None;
  "console.run"(params: None): None;
  "console.pause"(params: None): None;
  "console.stepFrame"(params: None): None;
  "console.restart"(params: { clearSave: boolean }): None;
  "console.debugTest"(params: { name: string }): None;
  "console.leaveTest"(params: None): Loaded;
  "console.setBreakpoints"(params: { breakpoints: readonly Breakpoint[] }): None;
  "console.value"(params: { expression: string }): { text: string; number: number };
  "console.bindings"(params: None): Controls;
  "console.label"(control: Control): Label;
  "console.setInput"(input: Input): None;
  "console.setPrompts"(params: { labels: string[][] }): None;
}

export interface ConsoleEvents {
  "console.status": SentStatus;
  "console.frame": Frame;
  "console.breakpoints": { placed: PlacedBreakpoint[] };
  "console.output": { text: string };
  "console.save": { bytes: Bytes };
}
