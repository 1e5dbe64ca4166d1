/** What web.go tells the page. */
export interface Config {
  /** The engine's WebAssembly, gzipped and in base 85. */
  engine: string;
  /** A recording in base64, or null in the page that joins an online game. */
  game: string | null;
  randomSeed: boolean;
  saveName: string;
  controls: Controls;
}

/** The default controls. Buttons are indexed by their bit. */
export interface Controls {
  buttons: string[];
  /** For each player and button, values of KeyboardEvent.code. */
  keyboard: string[][][];
  gamepad: number[][];
  hotkeys: Partial<Record<string, Action>>;
  runsKey: string;
}

export type Action = "help" | "pause" | "mute" | "full_screen";

/** The controls that a cartridge uses. */
export interface Usage {
  /** What each button does, by its bit. All are empty if the cartridge names none. */
  names: string[];
  pads: boolean;
  pointer: boolean;
}

/** Reports whether a game uses a button: one with a name or, if none has a name, any. */
export function usesButton({ names, pads }: Usage, bit: number): boolean {
  return names.some(Boolean) ? names[bit] !== "" : pads;
}

/** What a list shows of a run. The category is a cartridge's text. */
export interface RunEntry {
  /** It is empty for the run of a file that has been opened. */
  name: string;
  category: string;
  result: string;
  standing: "unassisted" | "unproven" | "assisted";
  /** Seconds since 1970, or 0. */
  when: number;
  /** It is 1 for the best of its category and standing. */
  place: number;
  amongBest: boolean;
}

/** The files of one cartridge's runs. */
export interface RunFiles {
  names(): Promise<IDBValidKey[]>;
  read(name: string): Promise<Uint8Array | undefined>;
  write(name: string, file: Uint8Array): Promise<unknown>;
  remove(name: string): Promise<unknown>;
}

export type Steering = "toggle" | "step" | "skip" | "seek" | "slower" | "faster";

/** Where the viewer is. */
export interface Viewing {
  frame: number;
  length: number;
  clock: string;
  speed: string;
  paused: boolean;
  pads: number[];
}

/** The console's methods, which the folder engine documents. */
export interface Engine {
  open(recording: Uint8Array, seed: number | null, save: Uint8Array | null): void;
  checkSave(file: Uint8Array): { problem: string; newer: boolean } | null;
  restart(): void;
  setPaused(paused: boolean): void;
  paused(): boolean;
  askOwnPause(mayContinue: boolean): boolean;

  join(socket: WebSocket, code: string, ticket: number): void;
  codeIn(text: string): string;

  setPads(one: number, two: number): void;
  setPointer(x: number, y: number, buttons: number): void;
  setPrompts(labels: (string | null)[][]): void;
  keyPrompt(code: string, typed: string): string;
  keyLabels(codes: string[], typed: string[]): string[];
  padLabel(input: number, padName: string): string;
  usage(): Usage;

  openLibrary(files: RunFiles | null, kept: (entry: RunEntry) => void): boolean;
  listRuns(): Promise<RunEntry[]>;
  openRunFile(file: Uint8Array): Promise<RunEntry>;
  selectRun(name: string): Promise<null>;
  runFile(): Promise<Uint8Array<ArrayBuffer>>;
  runGIF(): Promise<Uint8Array<ArrayBuffer>>;

  watch(): void;
  steer(how: Steering, frames: number): void;
  viewing(): Viewing;
  playFromHere(): string | null;
  backToGame(): boolean;
  race(): string | null;
  endRace(): void;
  drawRival(pixels: Uint8ClampedArray): boolean;
  verdict(): string;

  step(whole: boolean): boolean;
  draw(pixels: Uint8ClampedArray): boolean;
  sound(bytes: Uint8Array): void;

  frame(): number | null;
  checksum(): string | null;
  word(address: number): number | null;
}

/** Stores the latest save, and reports whether that worked. */
export type WriteSave = (storage: {
  read(): Uint8Array | null;
  write(file: Uint8Array): boolean;
  /** Returns the name that it has used, or null if it has failed. An empty name asks for a new one. */
  writeAside(name: string, file: Uint8Array): string | null;
  say(message: string): void;
}) => boolean;

/** What the engine calls. */
export interface Listener {
  start(): void;
  joined(title: string, watching: boolean): void;
  seatFree(free: boolean): void;
  status(text: string): void;
  say(text: string): void;
  print(text: string): void;
  save(write: WriteSave): void;
  replayEnded(): void;
  end(title: string, text: string, alarm: boolean): void;
}
