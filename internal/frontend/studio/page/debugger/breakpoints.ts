import { effect, untracked } from "@preact/signals";
import { type Breakpoint, placedBreakpoints, setBreakpoints } from "../game/console";
import { followLines } from "../project/lines";
import { project } from "../project/project";
import type { MenuItem } from "../ui/menu";
import { ask } from "../ui/overlays";
import { between } from "../ui/remembered";
import type { Line } from "./service";
import { ofProject } from "./state";

export const breakpoints = ofProject<Breakpoint>("breakpoints", (stored) => {
  const { path, line, condition = "", disabled = false } = Object(stored);
  return typeof path === "string" && between(1, 2 ** 31 - 1)(line) && typeof condition === "string" && typeof disabled === "boolean";
});

const isAt = (place: Line) => (other: Line) => other.path === place.path && other.line === place.line;

function breakpointAt(place: Line): Breakpoint | undefined {
  return breakpoints.value.find(isAt(place));
}

/** Returns why the running build cannot stop at a breakpoint, or "". */
export function problemOf(breakpoint: Breakpoint): string {
  return placedBreakpoints.value.find(isAt(breakpoint))?.problem ?? "";
}

/** Sets a breakpoint, changes it, or with null removes it. */
export function changeBreakpoint({ path, line }: Line, change: Partial<Breakpoint> | null): void {
  const old = breakpointAt({ path, line });
  const others = breakpoints.value.filter((other) => other !== old);
  const changed = change ? [{ condition: "", disabled: false, ...old, path, line, ...change }] : [];
  keep([...others, ...changed]);
}

/** Keeps the list in order, with one breakpoint on a line. */
function keep(list: Breakpoint[]): void {
  const single = list.filter((one, i) => one.line > 0 && list.findIndex(isAt(one)) === i);
  breakpoints.value = single.sort((a, b) => a.path.localeCompare(b.path) || a.line - b.line);
}

/** The breakpoint that was last set, which moves down to the first line with code. */
let fresh: Line | null = null;

export function toggleBreakpoint(place: Line): void {
  fresh = breakpointAt(place) ? null : place;
  changeBreakpoint(place, fresh && {});
}

export async function editCondition(place: Line): Promise<void> {
  const condition = await ask({
    title: `Stop at line ${place.line} only if…`,
    label: "Condition, such as score > 3",
    action: "Set the condition",
    value: breakpointAt(place)?.condition,
  });
  if (condition !== undefined) {
    changeBreakpoint(place, { condition });
  }
}

export function breakpointMenu(place: Line): MenuItem[] {
  const breakpoint = breakpointAt(place);
  return [
    { title: breakpoint ? "Remove the breakpoint" : "Add a breakpoint", keys: "F9", run: () => toggleBreakpoint(place) },
    { title: "Stop here only if…", run: () => editCondition(place) },
    {
      title: breakpoint?.disabled ? "Switch it on" : "Switch it off",
      disabled: !breakpoint,
      run: () => changeBreakpoint(place, { disabled: !breakpoint?.disabled }),
    },
  ];
}

/** The text that the lines of each file's breakpoints refer to. */
const texts = new Map<string, string>();

let hasSent = false;

effect(() => {
  const list = breakpoints.value;
  void project.paths.value;
  untracked(() => {
    texts.clear();
    for (const { path } of list) {
      texts.set(path, project.text(path) ?? "");
    }
    if (hasSent || list.length > 0) {
      hasSent = true;
      setBreakpoints(list);
    }
  });
});

effect(() => {
  const all = placedBreakpoints.value;
  const placed = fresh && all.find(isAt(fresh));
  if (placed) {
    fresh = null;
    untracked(() => keep(breakpoints.value.map((one) => (isAt(placed)(one) ? { ...one, line: placed.placedLine || one.line } : one))));
  }
});

project.onChange(({ path, bytes }) => {
  const before = texts.get(path);
  // An empty text is that of a file that had not been loaded yet.
  if (before || (before !== undefined && !bytes)) {
    const follow = followLines(before, project.text(path) ?? "");
    untracked(() => keep(breakpoints.value.map((one) => (one.path === path ? { ...one, line: bytes ? follow(one.line) : 0 } : one))));
  }
});

project.onRename((from, to) => {
  texts.delete(from);
  keep(breakpoints.value.map((one) => (one.path === from ? { ...one, path: to } : one)));
});
