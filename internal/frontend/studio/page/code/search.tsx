// The Search tab: text in all the project's files, or the uses of a name.

import { batch, computed, signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Location } from "vscode-languageserver-protocol";
import { project } from "../project/project";
import { activePane } from "../shell/navigation";
import { ToolButton } from "../ui/buttons";
import { Empty } from "../ui/panels";
import { counted } from "../ui/wording";
import { activeBuffer, textFile } from "./buffers";
import { go } from "./navigate";
import { isLibrary, placeOf } from "./server";
import { sideTab } from "./side";

interface Match {
  path: string;
  line: number;
  column: number;
  length: number;
  text: string;
}

const MOST_MATCHES = 500;
/** How many characters of its line are shown before a match, and after it. */
const [LEAD, TAIL] = [28, 100];

const query = signal("");
const matchCase = signal(false);
const wholeWord = signal(false);
const uses = signal<{ name: string; matches: Match[] } | undefined>(undefined);
const wantsFocus = signal(false);

const textMatches = computed(() => {
  const literal = query.value.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const letter = "[\\p{L}\\p{M}\\d_]";
  const pattern = new RegExp(wholeWord.value ? `(?<!${letter})${literal}(?!${letter})` : literal, matchCase.value ? "gu" : "giu");
  const matches: Match[] = [];
  for (const path of query.value ? project.paths.value : []) {
    for (const [i, text] of (textFile(path)?.text.split("\n") ?? []).entries()) {
      for (const found of text.matchAll(pattern)) {
        if (matches.push({ path, line: i + 1, column: found.index + 1, length: found[0].length, text }) > MOST_MATCHES) {
          return matches;
        }
      }
    }
  }
  return matches;
});

function showTab(): void {
  activePane.value = "code";
  sideTab.value = "search";
}

/** Opens the tab, with the editor's selection as the text to find. */
export function searchProject(): void {
  const state = activeBuffer.peek()?.state;
  const selected = state?.sliceDoc(state.selection.main.from, state.selection.main.to);
  batch(() => {
    showTab();
    uses.value = undefined;
    query.value = selected && !selected.includes("\n") ? selected : query.value;
    wantsFocus.value = true;
  });
}

export function showUses(name: string, locations: Location[]): void {
  const lines = new Map<string, string[] | undefined>();
  const matches = locations.map((location) => {
    const place = placeOf(location);
    lines.set(place.path, lines.get(place.path) ?? textFile(place.path)?.text.split("\n"));
    const { start, end } = location.range;
    return { ...place, length: end.character - start.character, text: lines.get(place.path)?.[start.line] ?? "" };
  });
  batch(() => {
    showTab();
    uses.value = { name, matches: matches.toSorted((a, b) => Number(isLibrary(a.path)) - Number(isLibrary(b.path))) };
    query.value = name;
  });
}

export function SearchTab() {
  const field = useRef<HTMLInputElement>(null);
  const focus = wantsFocus.value;
  useLayoutEffect(() => {
    if (focus) {
      field.current?.focus();
      field.current?.select();
      wantsFocus.value = false;
    }
  }, [focus]);
  const change = <T,>(setting: { value: T }, value: T) => {
    uses.value = undefined;
    setting.value = value;
  };
  const all = uses.value?.matches ?? textMatches.value;
  const matches = all.slice(0, MOST_MATCHES);
  const count = uses.value
    ? `${counted(all.length, "use")} of the name`
    : `${all.length > MOST_MATCHES ? "First " : ""}${counted(matches.length, "result")}`;
  return (
    <>
      <div class="side-bar">
        <input
          ref={field}
          class="grow"
          aria-label="Search the project"
          placeholder="Search the project"
          spellcheck={false}
          value={query.value}
          onInput={(event) => change(query, event.currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key === "Enter" && matches[0]) {
              event.preventDefault();
              go(matches[0]);
            }
          }}
        />
        {query.value && <span class="faint">{count}</span>}
        <ToolButton
          command={{
            title: "Match case",
            icon: "M1.5 12.5 5 3.5l3.5 9M2.7 9.5h4.6M14 7.5v5M14 10a2 2.5 0 1 1-4 0 2 2.5 0 0 1 4 0",
            pressed: matchCase.value,
            run: () => change(matchCase, !matchCase.value),
          }}
        />
        <ToolButton
          command={{
            title: "Whole words",
            icon: "M1.5 11v2.5h13V11M4 4l2 6 2-4.5 2 4.5 2-6",
            pressed: wholeWord.value,
            run: () => change(wholeWord, !wholeWord.value),
          }}
        />
      </div>
      {matches.length === 0 ? (
        <Empty>
          {query.value ? "No file has that text." : "Find text in all the files. In the editor, Shift+F12 finds the uses of a name."}
        </Empty>
      ) : (
        <div class="scroll matches">
          {matches.map((match, i) => (
            <MatchRow key={`${match.path}:${match.line}:${match.column}`} match={match} heads={match.path !== matches[i - 1]?.path} />
          ))}
        </div>
      )}
    </>
  );
}

function MatchRow({ match, heads }: { match: Match; heads: boolean }) {
  const [from, to] = [match.column - 1, match.column - 1 + match.length];
  const before = match.text.slice(0, from).trimStart();
  return (
    <>
      {heads && <h4 class="clip">{match.path}</h4>}
      <button type="button" class="item" onClick={() => go(match)}>
        <span class="line-number">{match.line}</span>
        <span class="mono clip">
          {before.length > LEAD ? `…${before.slice(-LEAD)}` : before}
          <mark>{match.text.slice(from, to)}</mark>
          {match.text.slice(to, to + TAIL)}
        </span>
      </button>
    </>
  );
}
