import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { status } from "../game/console";
import { project } from "../project/project";
import { activePane, shown } from "../shell/navigation";
import { keyOf as storageKey } from "../store/keys";
import { projectID } from "../store/session";
import { type Accepts, keptAsJson, listOfAll } from "../ui/remembered";
import { oneAtATime } from "./requests";
import { debug, type Group, type Inspection, type Line, type Row, type ViewKind } from "./service";

/** How often the pane looks at a running game, in milliseconds. */
const LIVE_TIME = 250;

export const mainTab = signal<"source" | ViewKind>("source");
export const sideTab = signal<"who" | "breakpoints" | "profile">("who");

export const isRunning = computed(() => status.value.state === "running");
export const isStopped = computed(() => status.value.state === "stopped");
export const isOnShow = computed(() => activePane.value === "debugger");
export const serial = computed(() => status.value.serial);
export const session = computed(() => status.value.session);

const pulse = signal(0);

/** It changes whenever the console is worth another look. */
export const moment = computed(() => `${serial.value} ${pulse.value}`);

effect(() => {
  if (isRunning.value && isOnShow.value) {
    const timer = setInterval(() => document.hidden || pulse.value++, LIVE_TIME);
    return () => clearInterval(timer);
  }
});

/** The call that the user has chosen since the last stop. */
const chosen = signal({ level: 0, serial: -1 });
export const level = computed(() => (chosen.value.serial === serial.value ? chosen.value.level : null));

/** Returns a signal for a list that the browser keeps for the open project. */
export function ofProject<T>(kind: "breakpoints" | "watches", accepts: Accepts) {
  // No project is open yet when this module is loaded.
  const own = computed(() => {
    const id = projectID.value;
    return id ? untracked(() => keptAsJson<T[]>(storageKey(id, kind), [], listOfAll(accepts))) : signal<T[]>([]);
  });
  return {
    get value(): T[] {
      return own.value.value;
    },
    set value(next: T[]) {
      own.peek().value = next;
    },
  };
}

export const watches = ofProject<string>("watches", (watch) => typeof watch === "string");
export const showsLibrary = signal(false);
/** How many parts each open row shows, by its key. */
export const openRows = signal<Record<string, number>>({});

export function keyOf(group: Group, row: Row): string {
  return `${group}:${row.expression}`;
}

export const inspection = signal<Inspection | null>(null);
/** The keys of the rows whose value differs from that at the moment before. */
export const changedRows = signal<ReadonlySet<string>>(new Set());

/** The line of the chosen call, while the console stands still. */
export const currentLine = signal<Line | null>(null);

/** The line that the source should scroll to. The editor sets it back to null. */
export const wantedLine = signal<Line | null>(null);

/** Shows a line, and leaves the cursor and the focus where they are. */
function showLine(place: Line): void {
  batch(() => {
    shown.code.value = place.path;
    wantedLine.value = place;
  });
}

export function showSource(place: Line): void {
  mainTab.value = "source";
  showLine(place);
}

export function chooseCall(level: number): void {
  const place = inspection.peek()?.calls[level]?.place;
  chosen.value = { level, serial: serial.peek() };
  if (place) {
    showSource(place);
  }
}

function valuesOf(seen: Inspection): Map<string, string> {
  const values = new Map<string, string>();
  const note = (group: Group, rows: Row[]) => {
    for (const row of rows) {
      values.set(keyOf(group, row), row.value);
      note(group, row.parts);
    }
  };
  for (const group of ["watches", "locals", "globals", "library"] as const) {
    note(group, seen[group]);
  }
  return values;
}

let before = new Map<string, string>();
let latest = { moment: "", routine: "", values: before };
/** The last stop whose line has been shown. */
let followed = -1;

function take(seen: Inspection, at: string): void {
  const values = valuesOf(seen);
  const routine = seen.calls[seen.level].name;
  before = at === latest.moment ? before : latest.values;
  if (routine !== latest.routine) {
    before = new Map([...before].filter(([key]) => !key.startsWith("locals:")));
  }
  latest = { moment: at, routine, values };
  const place = isStopped.peek() ? seen.calls[seen.level].place : null;
  batch(() => {
    inspection.value = seen;
    changedRows.value = new Set([...values.keys()].filter((key) => before.has(key) && before.get(key) !== values.get(key)));
    currentLine.value = place;
    if (place && isOnShow.peek() && followed !== serial.peek()) {
      followed = serial.peek();
      // The author is typing, perhaps far from here.
      if (!status.peek().quiet && !wantedLine.peek()) {
        showLine(place);
      }
    }
  });
}

export const inspectAgain = oneAtATime(async () => {
  const at = moment.peek();
  const asked = serial.peek();
  const seen = await debug.call("debug.inspect", {
    level: level.peek(),
    watches: watches.value,
    open: openRows.peek(),
    library: showsLibrary.peek(),
  });
  if (asked === serial.peek()) {
    take(seen, at);
  }
});

effect(() => {
  void [isOnShow.value, moment.value, level.value, watches.value, openRows.value, showsLibrary.value];
  if (!isStopped.value) {
    currentLine.value = null;
  }
  if (isStopped.value || (isRunning.value && isOnShow.value)) {
    queueMicrotask(inspectAgain);
  }
});

// An edit moves the current line, also if it does not build.
project.onChange(() => isStopped.peek() && queueMicrotask(inspectAgain));

/** A breakpoint, a fault or a failed test opens the pane, unless it came from typing. */
effect(() => {
  const { state, reason, quiet } = status.value;
  if (state === "stopped" && !quiet && ["point", "brk", "faulted", "testFailed"].includes(reason)) {
    activePane.value = "debugger";
    mainTab.value = "source";
  }
});
