// What the language server finds in the whole project: its problems and its tests.

import { computed, effect, signal } from "@preact/signals";
import type { Diagnostic } from "vscode-languageserver-protocol";
import { isSource } from "../project/paths";
import { project } from "../project/project";
import { shown } from "../shell/navigation";
import { notifyFailure } from "../ui/overlays";
import { check, pathOf, type Test } from "./server";

export interface Problem extends Omit<Diagnostic, "severity" | "message"> {
  path: string;
  severity: "error" | "warning";
  message: string;
}

/** How long the edits must pause before a check, in milliseconds. By then the game has the last one, which comes first. */
const PAUSE = 300;

export const problems = signal<readonly Problem[]>([]);
export const errorCount = computed(() => problems.value.filter(({ severity }) => severity === "error").length);

/** The tests of the last source that had no errors. */
export const tests = signal<readonly Test[]>([]);

/** The files that main.kasm needs. It is undefined before the first check. */
export const inputs = signal<ReadonlySet<string> | undefined>(undefined);

/** The sources that it does not include. */
export const unusedSources = signal<readonly string[]>([]);

/** Counts the project's changes. */
export const revision = signal(0);
const checkedRevision = signal(-1);
project.onChange(() => revision.value++);

/** Whether the findings are those of the files as they are now. */
export const upToDate = computed(() => checkedRevision.value === revision.value);

async function checkProject(sources: string[]): Promise<void> {
  const started = revision.peek();
  const found = await check(sources);
  if (!found || started !== revision.peek()) {
    return;
  }
  problems.value = found.diagnostics.flatMap(({ uri, diagnostics }) =>
    diagnostics.map(
      (d): Problem => ({ ...d, path: pathOf(uri), severity: d.severity === 1 ? "error" : "warning", message: d.message as string }),
    ),
  );
  inputs.value = new Set(found.inputs);
  unusedSources.value = project.paths.peek().filter((path) => isSource(path) && !found.inputs.includes(path));
  tests.value = found.builds ? found.tests : tests.peek();
  checkedRevision.value = started;
}

/** Keeps the findings current, and returns the function that ends that. */
export function followProject(): () => void {
  return effect(() => {
    const path = shown.code.value;
    void revision.value;
    const sources = isSource(path) && project.peek(path) ? [path] : [];
    const timer = setTimeout(() => checkProject(sources).catch(notifyFailure), PAUSE);
    return () => clearTimeout(timer);
  });
}
