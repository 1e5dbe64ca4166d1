// The methods of service/debugging, which runs in the game's worker.
import type { None } from "../engine/engine";
import { gameEngine } from "../game/console";
import type { Place } from "../project/paths";
import type { Bytes } from "../project/project";
import type { Point, Rect, Size } from "../ui/raster";

export type Line = Place & { line: number };

/** The page hands these back to the service unread. */
type Moment = { readonly unread: "moment" };
type Origin = { readonly unread: "origin" };
type Span = { readonly unread: "span" };

/** Names are looked up in the call of this level, or in the one that the last stop is about. */
interface InCall {
  level: number | null;
  global?: boolean;
}

export type Named = InCall & { expression: string };

export interface Row {
  name: string;
  expression: string;
  value: string;
  type: string;
  problem?: string;
  stored: boolean;
  size: number;
  parts: Row[];
}

interface Call {
  name: string;
  text: string;
  place: Line | null;
  library: boolean;
}

export type Group = "watches" | "locals" | "globals" | "library";

export interface Inspection extends Record<Group, Row[]> {
  calls: Call[];
  level: number;
  watchpoints: string[];
  returned: string[];
  inPast: boolean;
}

export interface Writer {
  origin: Origin;
  place: Line | null;
  routine: string;
  text: string;
  through: string;
  change: string;
  frame: number;
  replayed: boolean;
}

export interface Answer {
  askedAt: Moment;
  frame: number;
  writers: Writer[];
}

export interface Part {
  name: string;
  span: Span | null;
}

export interface PixelAnswer extends Answer {
  bytes: Bytes;
  thing: string;
  bounds: Rect;
  tile: Part;
  colour: Part;
  rgb: string;
}

/** It runs from the start of one frame to the start of the other. */
export interface Frames {
  from: number;
  to: number;
}

export interface Columns {
  cycles: number[];
  overran: boolean[];
  buttons: number[];
  buttonNames: string[];
  take: number;
}

export type ViewKind = "tiles" | "back" | "front" | "sprites" | "palettes";

interface ViewChoice {
  kind: ViewKind;
  /** Without one, each tile has the palette that it is shown in. */
  palette: number | null;
}

export interface Item extends Part {
  details: string;
  bounds: Rect;
}

interface Cost {
  name: string;
  place: Line | null;
  library: boolean;
  own: number;
  all: number;
  count: number;
}

export interface Profile {
  frames: number;
  overruns: number;
  cycles: number;
  budget: number;
  routines: Cost[];
  lines: Cost[];
}

export type Pace = "continue" | "into" | "over" | "out";

interface Methods {
  "debug.step"(params: InCall & { pace: Pace; backward: boolean }): None;
  "debug.goto"(params: { frame: number }): None;
  "debug.inspect"(params: InCall & { watches: string[]; open: Record<string, number>; library: boolean }): Inspection;
  "debug.evaluate"(params: Named & { place: Line }): Row;
  "debug.assign"(params: Named & { value: string }): None;
  "debug.watchpoint"(params: Named & { on: boolean }): None;
  "debug.pixel"(params: Point & { at?: Moment }): PixelAnswer;
  "debug.who"(params: Named | { span: Span; at?: Moment }): Answer;
  "debug.visit"(params: { origin: Origin } | { at: Moment }): None;
  "debug.timeline"(params: Frames & { step: number }): Columns;
  "debug.film"(params: { frames: number[]; within: number }): Size & { bytes?: Bytes; exact: boolean[] };
  "debug.view"(params: ViewChoice): Size & { bytes: Bytes; screen: Rect | null };
  "debug.item"(params: ViewChoice & Point): Item;
  "debug.profile"(params: Frames): Profile;
}

export const debug = gameEngine.as<Methods>();
