// Moving about in the sources, with a way back.

import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { signal } from "@preact/signals";
import type { Location, TextDocumentPositionParams } from "vscode-languageserver-protocol";
import type { Place } from "../project/paths";
import { project } from "../project/project";
import { sources } from "../project/source";
import { activePane, reveal } from "../shell/navigation";
import { notify, notifyFailure } from "../ui/overlays";
import { activeBuffer, type Buffer } from "./buffers";
import { showUses } from "./search";
import { client, loadLibrary, placeOf, uriOf } from "./server";

export const behind = signal<readonly Place[]>([]);
export const ahead = signal<readonly Place[]>([]);

/** The place that the author last asked for. The editor takes the keyboard for it, but not when the debugger moves it. */
export const askedPlace = signal<Place | null>(null);

function cursorPlace({ path, state }: Buffer): Required<Place> {
  const { head } = state.selection.main;
  const line = state.doc.lineAt(head);
  return { path, line: line.number, column: head - line.from + 1 };
}

function here(): Place[] {
  const buffer = activeBuffer.peek();
  return buffer ? [cursorPlace(buffer)] : [];
}

function show(place: Place): void {
  askedPlace.value = place;
  reveal(place, activePane.peek() === "debugger" && place.line ? "debugger" : undefined);
}

/** Opens a place, and remembers the one that it leaves. */
export function go(place: Place): void {
  behind.value = [...behind.value, ...here()];
  ahead.value = [];
  show(place);
}

function travel(from: typeof behind, to: typeof behind): void {
  const place = from.value.at(-1);
  if (place) {
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, ...here()];
    show(place);
  }
}

export const goBack = () => travel(behind, ahead);
export const goForward = () => travel(ahead, behind);

project.onRename((from, to) => {
  for (const places of [behind, ahead]) {
    places.value = places.value.map((place) => (place.path === from ? { ...place, path: to } : place));
  }
});

/** The cursor, as the protocol names it. */
export function atCursor(buffer: Buffer): TextDocumentPositionParams {
  const { path, line, column } = cursorPlace(buffer);
  return { textDocument: { uri: uriOf(path) }, position: { line: line - 1, character: column - 1 } };
}

function wordAtCursor({ state }: Buffer): string {
  const word = state.wordAt(state.selection.main.head);
  return word ? state.sliceDoc(word.from, word.to) : "";
}

/** Goes to where the name at the cursor is defined, or opens the file that the line names. */
export async function goToDefinition(buffer: Buffer): Promise<void> {
  const { state } = buffer;
  const found = await client().request<object, Location[] | null>("textDocument/definition", atCursor(buffer));
  if (!found || activeBuffer.peek() !== buffer) {
    return;
  }
  const { head } = state.selection.main;
  const asset = sources.value.assets.find(({ statement: { path, from, to } }) => path === buffer.path && from <= head && head <= to);
  const file = asset?.files[0] && project.stored((asset.files.findLast(({ operand }) => operand.from <= head) ?? asset.files[0]).path);
  if (found[0]) {
    go(placeOf(found[0]));
  } else if (file && project.peek(file)) {
    go({ path: file });
  } else {
    notify("There is no name here that the project or the library defines.");
  }
}

export async function findUses(buffer: Buffer): Promise<void> {
  const name = wordAtCursor(buffer);
  const params = { ...atCursor(buffer), context: { includeDeclaration: true } };
  const [found] = await Promise.all([client().request<object, Location[] | null>("textDocument/references", params), loadLibrary()]);
  if (found?.length) {
    showUses(name, found);
  } else if (found) {
    notify("There is no name here that the project or the library defines.");
  }
}

export function definitionOnClick(): Extension {
  return EditorView.domEventHandlers({
    mousedown(event, view) {
      const buffer = activeBuffer.peek();
      const anchor = view.posAtCoords(event);
      if (!buffer || anchor === null || event.button !== 0 || !(event.ctrlKey || event.metaKey)) {
        return false;
      }
      view.dispatch({ selection: { anchor } });
      goToDefinition(buffer).catch(notifyFailure);
      return true;
    },
  });
}
