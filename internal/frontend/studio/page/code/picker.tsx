// Go to file and go to symbol: a list that narrows as you type.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { SymbolInformation } from "vscode-languageserver-protocol";
import { baseName, folderOf, type Place } from "../project/paths";
import { project } from "../project/project";
import { shown } from "../shell/navigation";
import { notifyFailure, showDialog } from "../ui/overlays";
import { go } from "./navigate";
import { client, isLibrary, library, loadLibrary, placeOf } from "./server";

interface Choice {
  name: string;
  note: string;
  place: Place;
}

const MOST_SHOWN = 100;

/** Lower is better: the whole name, its start, a part, or its letters in order. It is -1 for no match. */
function rank({ name, note }: Choice, query: string): number {
  const text = (query.includes("/") ? note + name : name).toLowerCase();
  let at = 0;
  const inOrder = [...query].every((letter) => {
    at = text.indexOf(letter, at) + 1;
    return at > 0;
  });
  return [text === query, text.startsWith(query), text.includes(query), inOrder].indexOf(true);
}

/** The list may come later, and what is typed meanwhile is kept. */
async function pick(title: string, coming: Promise<Choice[]>): Promise<void> {
  const place = await showDialog<Place>(title, ({ close }) => {
    const choices = useSignal<Choice[] | undefined>(undefined);
    const query = useSignal("");
    const index = useSignal(0);
    const list = useRef<HTMLDivElement>(null);
    useLayoutEffect(() => {
      coming.then((all) => {
        choices.value = all;
      }, notifyFailure);
    }, []);
    useLayoutEffect(() => void list.current?.children[index.value]?.scrollIntoView({ block: "nearest" }));
    const matches = () =>
      (choices.value ?? [])
        .map((choice) => ({ ...choice, rank: rank(choice, query.value.trim().toLowerCase()) }))
        .filter((choice) => choice.rank >= 0)
        .sort((a, b) => a.rank - b.rank)
        .slice(0, MOST_SHOWN);
    const steer = async (event: KeyboardEvent) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step) {
        event.preventDefault();
        index.value = (index.value + step + matches().length) % Math.max(matches().length, 1);
      } else if (event.key === "Enter") {
        event.preventDefault();
        await coming;
        close(matches()[index.value]?.place);
      }
    };
    const type = (text: string) => {
      query.value = text;
      index.value = 0;
    };
    const found = matches();
    return (
      <div class="picker column">
        <input
          aria-label={title}
          placeholder="Type a part of its name"
          spellcheck={false}
          onKeyDown={steer}
          onInput={(event) => type(event.currentTarget.value)}
        />
        <div ref={list} class="scroll" role="listbox">
          {found.map(({ name, note, place }, i) => (
            <button
              key={note + name}
              type="button"
              role="option"
              class="item"
              tabIndex={-1}
              aria-selected={i === index.value}
              onClick={() => close(place)}
            >
              <span class="mono grow clip">{name}</span>
              <span class="faint">{note}</span>
            </button>
          ))}
          {found.length === 0 && <p class="faint">{choices.value ? "Nothing has such a name." : "Reading the project…"}</p>}
        </div>
      </div>
    );
  });
  if (place) {
    // The dialog gives the focus back as it closes, which must come first.
    setTimeout(() => go(place));
  }
}

async function files(): Promise<Choice[]> {
  await loadLibrary();
  return [...project.paths.value, ...Object.keys(library.value ?? {})].map((path) => ({
    name: baseName(path),
    note: folderOf(path),
    place: { path },
  }));
}

/** Those of the file on show come first, and the library's last. */
async function symbols(): Promise<Choice[]> {
  const found = await client().request<object, SymbolInformation[] | null>("workspace/symbol", { query: "" });
  const distance = ({ path }: Place) => (path === shown.code.value ? 0 : isLibrary(path) ? 2 : 1);
  return (found ?? [])
    .map(({ name, location }) => ({ name, place: placeOf(location) }))
    .filter(({ name, place }) => !(isLibrary(place.path) && name.startsWith("_")))
    .sort(({ place: a }, { place: b }) => distance(a) - distance(b) || a.path.localeCompare(b.path) || a.line - b.line)
    .map(({ name, place }) => ({ name, place, note: `${place.path}:${place.line}` }));
}

export const pickFile = () => pick("Go to file", files());
export const pickSymbol = () => pick("Go to symbol", symbols());
