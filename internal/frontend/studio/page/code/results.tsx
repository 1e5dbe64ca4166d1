// The Tests tab.

import { signal } from "@preact/signals";
import { debugTest } from "../debugger/tests";
import { ToolButton } from "../ui/buttons";
import { type Command, toggle } from "../ui/commands";
import { icons } from "../ui/icons";
import { CodeSample, Empty } from "../ui/panels";
import { counted } from "../ui/wording";
import { bufferOf } from "./buffers";
import { inputs, tests } from "./findings";
import { VerdictIcon } from "./margin";
import { go } from "./navigate";
import type { Test } from "./server";
import { coverage, type Outcome, outcomes, percentage, type Run, runError, running, runTests, showsCoverage, stopTests } from "./testing";

const coverageIcon = "M2.5 2.5v11M6 4h7.5M6 8h5M6 12h6.5";

const sample = `test func "two and two"
    expect 2 + 2 == 4
end`;

export const runAll: Command = { title: "Run all tests", icon: icons.play, keys: "Alt+T", run: () => runTests() };

/** The test that was clicked. Its output is shown even if it has passed. */
const chosen = signal("");

export const currentOutcomes = () => tests.value.flatMap(({ name }) => outcomes.value.get(name) ?? []);

function summary(): string {
  const done = currentOutcomes();
  const failed = done.filter(({ failure }) => failure).length;
  if (done.length === 0) {
    return running.value ? "Running…" : counted(tests.value.length, "test");
  }
  const rest = tests.value.length - done.length;
  const counts = [`${done.length - failed} passed`, failed && `${failed} failed`, rest && `${rest} ${running.value ? "to go" : "not run"}`];
  return counts.filter(Boolean).join(", ") + (done.some(({ run }) => run.stale.value) ? ", before your last edit" : "");
}

/** Goes to a line as a run saw it. */
function goToLine(run: Run, path: string, line: number): void {
  const buffer = bufferOf(path);
  go({ path, line: buffer ? run.lineFinder(path, buffer.state.doc)(line) : line });
}

const scrollToCoverage = () => document.querySelector(".tests .coverage")?.scrollIntoView();

export function TestsTab() {
  if (tests.value.length === 0 && !running.value && !runError.value) {
    return inputs.value ? (
      <div class="empty">
        <p>The project has no tests yet. Write one in any of its sources:</p>
        <CodeSample text={sample} />
      </div>
    ) : (
      <Empty>Checking the project…</Empty>
    );
  }
  const failedFirst = tests.value.toSorted(
    (a, b) => Number(!outcomes.value.get(a.name)?.failure) - Number(!outcomes.value.get(b.name)?.failure),
  );
  return (
    <>
      <div class="side-bar">
        <ToolButton labelled command={running.value ? { title: "Stop the tests", icon: icons.stop, run: stopTests } : runAll} />
        <span class="grow clip faint">{summary()}</span>
        {coverage.value?.files.length ? (
          <ToolButton command={{ title: `${percentage(coverage.value.files)}% tested`, run: scrollToCoverage }} />
        ) : null}
        <ToolButton command={toggle(showsCoverage, { title: "Show coverage in the margin", icon: coverageIcon })} />
      </div>
      <div class="scroll tests">
        {runError.value && <p class="alarm">The tests cannot run: {runError.value}</p>}
        {failedFirst.map((test) => (
          <TestRow key={test.name} test={test} outcome={outcomes.value.get(test.name)} />
        ))}
        <Coverage />
      </div>
    </>
  );
}

function TestRow({ test: { name, place }, outcome }: { test: Test; outcome: Outcome | undefined }) {
  const failure = outcome?.failure;
  const open = chosen.value === name;
  const choose = () => {
    chosen.value = name;
    if (failure) {
      goToLine(outcome.run, failure.place.path, failure.place.line);
    } else {
      go(place);
    }
  };
  const output = (failure || open) && outcome?.output && `output:\n${outcome.output}`;
  const details = [...(outcome?.warnings ?? []), failure?.report, output].filter(Boolean).join("\n");
  return (
    <div class={failure ? "test failed" : "test"}>
      <div class="test-line">
        <button type="button" class="item grow" onClick={choose}>
          <VerdictIcon name={name} />
          <span class="grow clip">{name}</span>
          {outcome && <span class="cost">{outcome.frames ? counted(outcome.frames, "frame") : counted(outcome.cycles, "cycle")}</span>}
        </button>
        <ToolButton command={{ title: `Run "${name}"`, icon: icons.play, run: () => runTests(name) }} />
        <ToolButton command={{ title: `Debug "${name}"`, icon: icons.bug, run: () => debugTest(name) }} />
      </div>
      {details && <pre class={outcome?.run.stale.value ? "stale" : ""}>{details}</pre>}
    </div>
  );
}

function Coverage() {
  if (!coverage.value?.files.length) {
    return null;
  }
  const { run, files } = coverage.value;
  return (
    <div class={run.stale.value ? "coverage stale" : "coverage"}>
      <h4 class="clip">
        {percentage(files)}% of the lines were run by {run.names.length > 0 ? `"${run.names[0]}"` : "the tests"}
      </h4>
      {files.map((file) => (
        <button
          key={file.path}
          type="button"
          class="item"
          title="Go to the first line that was not run"
          onClick={() => goToLine(run, file.path, file.missed[0] ?? 1)}
        >
          <span class="grow clip">{file.path}</span>
          <span class="cost">
            {file.reached.length} of {file.reached.length + file.missed.length}
          </span>
          <span class="meter">
            <span style={{ width: `${percentage([file])}%` }} />
          </span>
          <span class="line-number">{percentage([file])}%</span>
        </button>
      ))}
    </div>
  );
}
