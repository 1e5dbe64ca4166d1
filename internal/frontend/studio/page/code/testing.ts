// Running the project's tests, in a worker of their own.

import type { Text } from "@codemirror/state";
import { batch, signal } from "@preact/signals";
import { Engine } from "../engine/engine";
import { textIn } from "../project/encoding";
import { followLines } from "../project/lines";
import { type Bytes, project } from "../project/project";
import { clamp } from "../ui/numbers";
import { messageOf } from "../ui/wording";
import { inputs } from "./findings";
import { sideTab } from "./side";

interface Failure {
  place: { path: string; line: number };
  problem: string;
  details: string[];
  report: string;
}

interface Result {
  name: string;
  failure?: Failure;
  warnings: string[];
  output: string;
  cycles: number;
  frames: number;
}

interface FileCoverage {
  path: string;
  reached: number[];
  missed: number[];
}

/** One run of some tests, with the files that it saw. */
export class Run {
  readonly #files = new Map<string, Bytes | undefined>(project.paths.peek().map((path) => [path, project.peek(path)]));
  /** It is set once a file of the build has changed. */
  readonly stale = signal(false);

  /** With no names it runs all. */
  constructor(readonly names: string[]) {}

  /** Returns a function that finds the lines of a file, as it was then, in its present text. One that is gone keeps its number. */
  lineFinder(path: string, doc: Text): (line: number) => number {
    const bytes = this.#files.get(path);
    const follow = followLines((bytes && textIn(bytes)?.text) ?? "", doc.toString());
    return (line) => follow(line) || clamp(line, 1, doc.lines);
  }
}

export type Outcome = Result & { run: Run };

const engine = new Engine<
  { "tests.run"(params: { names: string[] }): FileCoverage[] },
  { "tests.started": { name: string }; "tests.result": Result }
>("tests");

export const outcomes = signal<ReadonlyMap<string, Outcome>>(new Map());
export const coverage = signal<{ run: Run; files: FileCoverage[] } | undefined>(undefined);
export const showsCoverage = signal(true);

/** The run that is under way, and the test that it has reached. */
export const running = signal<Run | undefined>(undefined);
const runningTest = signal("");

/** Why the last run did not finish, or "". */
export const runError = signal("");

engine.on("tests.started", ({ name }) => {
  runningTest.value = name;
});

engine.on("tests.result", (result) => {
  outcomes.value = new Map(outcomes.value).set(result.name, { ...result, run: running.value as Run });
});

project.onChange(({ path }) => {
  if (inputs.peek()?.has(path) ?? true) {
    for (const run of new Set([running.peek(), coverage.peek()?.run, ...[...outcomes.peek().values()].map(({ run }) => run)])) {
      if (run) {
        run.stale.value = true;
      }
    }
  }
});

export function stopTests(): void {
  if (running.peek()) {
    engine.stop();
    running.value = undefined;
    runningTest.value = "";
  }
}

/** Runs the named tests, or all. */
export async function runTests(...names: string[]): Promise<void> {
  stopTests();
  const run = new Run(names);
  batch(() => {
    sideTab.value = "tests";
    running.value = run;
    runError.value = "";
    coverage.value = undefined;
    outcomes.value = new Map([...outcomes.value].filter(([name]) => names.length > 0 && !names.includes(name)));
  });
  try {
    coverage.value = { run, files: await engine.call("tests.run", { names }) };
  } catch (error) {
    runError.value = error instanceof DOMException ? "" : messageOf(error);
  }
  if (running.peek() === run) {
    running.value = undefined;
    runningTest.value = "";
  }
}

type Verdict = "none" | "running" | "passed" | "failed";

export function verdictOf(name: string): Verdict {
  const outcome = outcomes.value.get(name);
  if (!outcome) {
    return runningTest.value === name ? "running" : "none";
  }
  return outcome.failure ? "failed" : "passed";
}

/** Rounding down keeps 100% for when nothing is missed. */
export function percentage(files: readonly FileCoverage[]): number {
  const reached = files.reduce((sum, file) => sum + file.reached.length, 0);
  const missed = files.reduce((sum, file) => sum + file.missed.length, 0);
  return Math.floor((100 * reached) / Math.max(reached + missed, 1));
}
