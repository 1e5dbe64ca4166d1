// What the editor shows of the tests: a button by each, a failure's message at its line, and coverage.

import { type EditorState, type Extension, type Range, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, GutterMarker, gutter, gutterLineClass, WidgetType } from "@codemirror/view";
import { type ComponentChild, render } from "preact";
import { debugTest } from "../debugger/tests";
import { unquoted } from "../project/source";
import { Icon, icons } from "../ui/icons";
import { coverage, type Outcome, outcomes, runTests, showsCoverage, verdictOf } from "./testing";

/** Preact keeps these elements current, until CodeMirror drops them. */
function mounted(child: ComponentChild): HTMLElement {
  const element = document.createElement("div");
  render(child, element);
  return element;
}

export function VerdictIcon({ name }: { name: string }) {
  const verdict = verdictOf(name);
  const path = { none: icons.play, running: icons.more, passed: icons.check, failed: icons.close }[verdict];
  return (
    <span class={`verdict ${verdict} ${outcomes.value.get(name)?.run.stale.value ? "stale" : ""}`}>
      <Icon path={path} />
    </span>
  );
}

class RunButton extends GutterMarker {
  constructor(readonly name: string) {
    super();
  }

  eq(other: RunButton): boolean {
    return other.name === this.name;
  }

  toDOM(): Node {
    return mounted(
      <button type="button" class="run-test" title="Run this test" tabIndex={-1} onClick={() => runTests(this.name)}>
        <VerdictIcon name={this.name} />
      </button>,
    );
  }

  destroy(element: Node): void {
    render(null, element as HTMLElement);
  }
}

function testName(line: string): string | undefined {
  return unquoted(/^\s*test\s+(?:func\s+)?("(?:\\.|[^"\\])*")/i.exec(line)?.[1] ?? "");
}

function FailureNote({ outcome: { name, failure, run } }: { outcome: Outcome }) {
  return (
    <div class={run.stale.value ? "failure-note stale" : "failure-note"}>
      <span class="grow">{failure?.details.join("\n") || failure?.problem}</span>
      <button type="button" title={`Debug the test "${name}"`} onClick={() => debugTest(name)}>
        Debug
      </button>
    </div>
  );
}

class FailureWidget extends WidgetType {
  constructor(readonly outcome: Outcome) {
    super();
  }

  eq(other: FailureWidget): boolean {
    return other.outcome === this.outcome;
  }

  toDOM(): HTMLElement {
    return mounted(<FailureNote outcome={this.outcome} />);
  }

  destroy(element: HTMLElement): void {
    render(null, element);
  }
}

class LineClass extends GutterMarker {
  constructor(readonly elementClass: string) {
    super();
  }
}

interface Marks {
  failures: DecorationSet;
  lines: RangeSet<GutterMarker>;
}

const setMarks = StateEffect.define<Marks>();

const marks = StateField.define<Marks>({
  create: () => ({ failures: Decoration.none, lines: RangeSet.empty }),
  update: ({ failures, lines }, { effects, changes }) =>
    effects.find((effect) => effect.is(setMarks))?.value ?? { failures: failures.map(changes), lines: lines.map(changes) },
  provide: (field) => [EditorView.decorations.from(field, ({ failures }) => failures), gutterLineClass.from(field, ({ lines }) => lines)],
});

/** Returns the effect that shows a file's failures and coverage. It is reactive. */
export function testMarks(path: string, { doc }: EditorState): StateEffect<Marks> {
  // Of several tests that fail at one line, the first speaks for all.
  const failures = new Map<number, Range<Decoration>>();
  for (const outcome of outcomes.value.values()) {
    if (outcome.failure?.place.path === path) {
      const line = doc.line(outcome.run.lineFinder(path, doc)(outcome.failure.place.line));
      const note = Decoration.widget({ widget: new FailureWidget(outcome), block: true, side: 1 });
      failures.set(line.number, failures.get(line.number) ?? note.range(line.to));
    }
  }
  const covered = showsCoverage.value ? coverage.value : undefined;
  const file = covered?.files.find((file) => file.path === path);
  let lines: Range<GutterMarker>[] = [];
  if (covered && file) {
    const find = covered.run.lineFinder(path, doc);
    lines = (["reached", "missed"] as const).flatMap((kind) => {
      const marker = new LineClass(covered.run.stale.value ? `${kind} outdated` : kind);
      return file[kind].map((line) => marker.range(doc.line(find(line)).from));
    });
  }
  return setMarks.of({ failures: Decoration.set([...failures.values()], true), lines: RangeSet.of(lines, true) });
}

export function testMargin(): Extension {
  return [
    marks,
    gutter({
      class: "test-margin",
      renderEmptyElements: true,
      lineMarker(view, { from }) {
        const name = testName(view.state.doc.lineAt(from).text);
        return name === undefined ? null : new RunButton(name);
      },
    }),
  ];
}
