// What the debugger adds to the source editor, in both panes.
import "./margin.css";
import {
  Compartment,
  type Extension,
  Prec,
  type Range,
  RangeSet,
  type RangeValue,
  StateEffect,
  StateField,
  type Text,
} from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, GutterMarker, gutter, keymap, ViewPlugin } from "@codemirror/view";
import { effect } from "@preact/signals";
import { type Breakpoint, status } from "../game/console";
import { showContextMenu } from "../ui/menu";
import { clamp } from "../ui/numbers";
import { percent } from "../ui/wording";
import { breakpointMenu, breakpoints, problemOf, toggleBreakpoint } from "./breakpoints";
import { foundLine } from "./finding";
import { valueTooltips } from "./hover";
import { heat } from "./profiling";
import type { Line } from "./service";
import { currentLine, wantedLine } from "./state";

class Mark extends GutterMarker {
  constructor(
    readonly look: string,
    readonly title: string,
    readonly text = "",
    readonly share = 0,
  ) {
    super();
  }

  eq(other: Mark): boolean {
    return this.look === other.look && this.title === other.title && this.text === other.text;
  }

  toDOM(): HTMLElement {
    const element = Object.assign(document.createElement("span"), { className: this.look, title: this.title, textContent: this.text });
    element.style.setProperty("--share", String(Math.sqrt(this.share)));
    return element;
  }
}

function breakpointMark(breakpoint: Breakpoint): Mark {
  const problem = problemOf(breakpoint);
  const look = problem || breakpoint.disabled ? "idle" : breakpoint.condition ? "conditional" : "";
  const title = problem
    ? `This breakpoint cannot stop the game: ${problem}`
    : breakpoint.disabled
      ? "Breakpoint, switched off"
      : "Breakpoint";
  return new Mark(`debug-breakpoint ${look}`, breakpoint.condition ? `${title} (only if ${breakpoint.condition})` : title);
}

interface Marks {
  stops: RangeSet<GutterMarker>;
  heat: RangeSet<GutterMarker>;
  lines: DecorationSet;
}

const setMarks = StateEffect.define<Marks>();

const marks = StateField.define<Marks>({
  create: () => ({ stops: RangeSet.empty, heat: RangeSet.empty, lines: Decoration.none }),
  update(old, { effects, changes, docChanged }) {
    const given = effects.find((one) => one.is(setMarks));
    return (
      given?.value ?? (docChanged ? { stops: old.stops.map(changes), heat: old.heat.map(changes), lines: old.lines.map(changes) } : old)
    );
  },
  provide: (field) => EditorView.decorations.from(field, ({ lines }) => lines),
});

type OnLine<T> = [place: Line | null, value: T];

/** Reads the signals at once, and returns a function that lays the marks on the text as it is later. */
function marksOf(path: string): (text: Text) => Marks {
  const failed = ["faulted", "testFailed"].includes(status.value.reason) ? "failed" : "";
  const stops = breakpoints.value.map((one): OnLine<Mark> => [one, breakpointMark(one)]);
  stops.push([currentLine.value, new Mark(`debug-arrow ${failed}`, failed ? "It went wrong here" : "The game stands at this line")]);
  const costs = heat.value.map(({ place, share, title }): OnLine<Mark> => [place, new Mark("debug-heat", title, percent(share), share)]);
  const lines: OnLine<Decoration>[] = [
    [currentLine.value, Decoration.line({ class: `debug-current-line ${failed}` })],
    [foundLine.value, Decoration.line({ class: "debug-found-line" })],
  ];
  return (text) => {
    const lay = <T extends RangeValue>(all: OnLine<T>[]) => {
      const within = ([place, value]: OnLine<T>): Range<T>[] =>
        place?.path === path && place.line >= 1 && place.line <= text.lines ? [value.range(text.line(place.line).from)] : [];
      return RangeSet.of(all.flatMap(within), true);
    };
    return { stops: lay(stops), heat: lay(costs), lines: lay(lines) };
  };
}

const heatColumn = new Compartment();
const heatGutter = gutter({ class: "debug-heat-gutter", markers: (view) => view.state.field(marks).heat });

function scrollTo(view: EditorView, line: number): StateEffect<unknown> {
  const { from } = view.state.doc.line(clamp(line, 1, view.state.doc.lines));
  const { top, bottom } = view.lineBlockAt(from);
  const { scrollTop, clientHeight } = view.scrollDOM;
  const isNear = top >= scrollTop && bottom <= scrollTop + clientHeight;
  return EditorView.scrollIntoView(from, isNear ? { y: "nearest", yMargin: 48 } : { y: "center" });
}

function following(path: string): Extension {
  return ViewPlugin.define((view) => {
    let ended = false;
    const end = effect(() => {
      const lay = marksOf(path);
      const wanted = wantedLine.value;
      // The editor may be in the middle of an update.
      queueMicrotask(() => {
        if (ended) {
          return;
        }
        const next = lay(view.state.doc);
        const effects: StateEffect<unknown>[] = [setMarks.of(next)];
        if (next.heat.size > 0 !== (heatColumn.get(view.state) === heatGutter)) {
          effects.push(heatColumn.reconfigure(next.heat.size > 0 ? heatGutter : []));
        }
        if (wanted?.path === path && wanted === wantedLine.peek()) {
          effects.push(scrollTo(view, wanted.line));
          wantedLine.value = null;
        }
        view.dispatch({ effects });
      });
    });
    return {
      destroy() {
        ended = true;
        end();
      },
    };
  });
}

export function debuggerExtensions(path: string): Extension {
  const placeAt = (view: EditorView, offset: number): Line => ({ path, line: view.state.doc.lineAt(offset).number });
  const toggle = (view: EditorView, offset: number) => {
    toggleBreakpoint(placeAt(view, offset));
    return true;
  };
  const stops = gutter({
    class: "debug-gutter",
    markers: (view) => view.state.field(marks).stops,
    renderEmptyElements: true,
    domEventHandlers: {
      mousedown: (view, line, event) => (event as MouseEvent).button === 0 && toggle(view, line.from),
      contextmenu(view, line, event) {
        showContextMenu(event as MouseEvent, breakpointMenu(placeAt(view, line.from)));
        return true;
      },
    },
  });
  return [
    marks,
    Prec.high(stops),
    heatColumn.of([]),
    following(path),
    valueTooltips(path),
    keymap.of([{ key: "F9", run: (view) => toggle(view, view.state.selection.main.head) }]),
  ];
}
