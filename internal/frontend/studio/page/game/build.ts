import { signal } from "@preact/signals";
import { Engine, type None } from "../engine/engine";
import { MAIN_FILE, type Place } from "../project/paths";
import { type Bytes, project, sameBytes } from "../project/project";
import { messageOf } from "../ui/wording";
import type { Cartridge } from "./protocol";

interface Diagnostic {
  place: Place;
  severity: "error" | "warning";
  message: string;
}

export interface BuildMethods {
  "build.run"(params: None): { diagnostics: Diagnostic[]; inputs: string[]; bytes?: Bytes };
  "build.twin"(params: None): { bytes?: Bytes };
}

interface Build {
  diagnostics: Diagnostic[];
  failed: boolean;
  /** The last good build's .k16 file. */
  cartridge: Bytes | null;
}

/** Taker gets each good build, and then its twin, which the reload after this one will need. */
interface Taker {
  load(cartridge: Cartridge): Promise<void>;
  loadTwin(twin: Cartridge): Promise<void>;
}

const builder = new Engine<BuildMethods>("builder");

/** The latest build. */
export const build = signal<Build>({ diagnostics: [], failed: false, cartridge: null });

/** It is set from an edit until the game has it, or its build has failed. */
export const building = signal(true);

/** When the last good build's edit was made, and when it was built and loaded, by performance.now. */
export const timings = { build: 0, edited: 0, built: 0, loaded: 0 };

/** The paths that the last build read or looked for. */
let inputs = new Set<string>();
/** When each path that has changed since the last build began first did so. */
const changed = new Map<string, number>();

/** The console takes a build and then its twin while the next build is made, and must have both before it gets that. */
let loaded = Promise.resolve();
let twinLoaded = Promise.resolve();

/** Builds now, and at once after each change that matters. Those that come during a build make one more. */
export function followProject(taker: Taker): void {
  const catchUp = async () => {
    do {
      while (isStale()) {
        await buildOnce(taker);
      }
      await loaded;
    } while (isStale());
    building.value = false;
  };
  project.onChange(({ path }) => {
    changed.set(path.normalize(), changed.get(path.normalize()) ?? performance.now());
    if (!building.peek() && isStale()) {
      building.value = true;
      queueMicrotask(catchUp); // after the builder has been sent the change
    }
  });
  buildOnce(taker).then(catchUp);
}

function isStale(): boolean {
  // An error may name files that are not inputs, as in "did you mean".
  for (const path of changed.keys()) {
    if (!inputs.has(path) && !build.peek().failed) {
      changed.delete(path);
    }
  }
  return changed.size > 0;
}

async function buildOnce(taker: Taker): Promise<void> {
  const edited = Math.min(performance.now(), ...changed.values());
  const before = build.peek().cartridge;
  changed.clear();
  try {
    const { diagnostics, bytes, ...result } = await builder.call("build.run", {});
    inputs = new Set(result.inputs.map((path) => path.normalize()));
    if (!bytes || sameBytes(bytes, before ?? undefined)) {
      build.value = { diagnostics, failed: !bytes, cartridge: before };
      return;
    }
    Object.assign(timings, { build: timings.build + 1, edited, built: performance.now() });
    await twinLoaded;
    hand(taker, { build: timings.build, bytes });
    build.value = { diagnostics, failed: false, cartridge: bytes };
  } catch (error) {
    const message = `the assembler has stopped, and starts again at the next edit: ${messageOf(error)}`;
    build.value = { ...build.peek(), failed: true, diagnostics: [{ place: { path: MAIN_FILE, line: 0 }, severity: "error", message }] };
  }
}

function hand(taker: Taker, cartridge: Cartridge): void {
  loaded = taker.load(cartridge).then(() => {
    timings.loaded = performance.now();
  });
  const twin = builder.call("build.twin", {}).catch(() => null); // without one, more reloads are restarts
  twinLoaded = Promise.all([twin, loaded]).then(async ([made]) => {
    if (made?.bytes) {
      await taker.loadTwin({ build: cartridge.build, bytes: made.bytes });
    }
  });
}
