// Edits that the language server works out: format, and rename across files.

import { invertedEffects, isolateHistory, redo, undo } from "@codemirror/commands";
import { type Extension, StateEffect } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { batch } from "@preact/signals";
import type { Range, TextEdit, WorkspaceEdit } from "vscode-languageserver-protocol";
import { ask, notify } from "../ui/overlays";
import { counted } from "../ui/wording";
import { INDENT_WIDTH } from "./blocks";
import { type Buffer, bufferOf, offsetOf } from "./buffers";
import { revision } from "./findings";
import { atCursor } from "./navigate";
import { client, pathOf, uriOf } from "./server";

/** Goes with each part of an edit of several files, also through their histories. Its value lists them all. */
const partOf = StateEffect.define<readonly Buffer[]>();

/** Makes undo and redo of an edit of several files work on all of them. */
export function linkedHistory(): Extension {
  return [
    invertedEffects.of(({ effects }) => effects.filter((effect) => effect.is(partOf))),
    EditorView.updateListener.of(({ transactions, view }) => {
      for (const transaction of transactions) {
        const step = transaction.isUserEvent("undo") ? undo : transaction.isUserEvent("redo") ? redo : undefined;
        const group = transaction.effects.find((effect) => effect.is(partOf))?.value;
        if (step && group) {
          const others = group.filter((buffer) => buffer.view !== view);
          queueMicrotask(() => stepOthers(step, group, others));
        }
      }
    }),
  ];
}

function stepOthers(step: typeof undo, group: readonly Buffer[], others: Buffer[]): void {
  const left = new Set(others);
  for (const buffer of others) {
    step({
      state: buffer.state,
      dispatch(transaction) {
        if (transaction.effects.some((effect) => effect.is(partOf) && effect.value === group)) {
          left.delete(buffer);
          buffer.dispatch(transaction);
        }
      },
    });
  }
  if (left.size > 0) {
    const paths = [...left].map(({ path }) => path).join(", ");
    notify(`The name stays as it is in ${paths}, because of other edits there since the rename.`, { failure: true });
  }
}

function apply(buffer: Buffer, edits: TextEdit[], effects: StateEffect<unknown>[] = []): void {
  const { doc } = buffer.state;
  const changes = edits.map(({ range, newText }) => ({ from: offsetOf(doc, range.start), to: offsetOf(doc, range.end), insert: newText }));
  buffer.dispatch({ changes, effects, annotations: isolateHistory.of("full") });
}

/** Asks for edits, and fails if the files have changed meanwhile. */
async function requestEdits<T>(method: string, params: object): Promise<T | null> {
  const before = revision.peek();
  const edits = await client().request<object, T | null>(method, params);
  if (revision.peek() !== before) {
    throw new Error("the project changed meanwhile, so nothing was done; try again");
  }
  return edits;
}

export async function format(buffer: Buffer): Promise<void> {
  const params = { textDocument: { uri: uriOf(buffer.path) }, options: { tabSize: INDENT_WIDTH, insertSpaces: true } };
  const edits = await requestEdits<TextEdit[]>("textDocument/formatting", params);
  if (edits?.length) {
    apply(buffer, edits);
  } else if (edits) {
    notify("Nothing has changed: the file is formatted already, or it has a syntax error.");
  }
}

export async function rename(buffer: Buffer): Promise<void> {
  const range = await client().request<object, Range | null>("textDocument/prepareRename", atCursor(buffer));
  if (!range) {
    return;
  }
  const { doc } = buffer.state;
  const oldName = doc.sliceString(offsetOf(doc, range.start), offsetOf(doc, range.end));
  const newName = await ask({ title: `Rename ${oldName}`, label: "New name", action: "Rename", value: oldName });
  if (!newName || newName === oldName) {
    return;
  }
  const edit = await requestEdits<WorkspaceEdit>("textDocument/rename", { ...atCursor(buffer), newName });
  const parts = Object.entries(edit?.changes ?? {}).map(([uri, edits]) => {
    const part = bufferOf(pathOf(uri));
    if (!part) {
      throw new Error(`${pathOf(uri)} cannot be edited as text, so nothing was renamed`);
    }
    return { part, edits };
  });
  const link = partOf.of(parts.map(({ part }) => part));
  batch(() => {
    for (const { part, edits } of parts) {
      apply(part, edits, [link]);
    }
  });
  notify(`Renamed ${oldName} in ${counted(parts.flatMap(({ edits }) => edits).length, "place")}, in ${counted(parts.length, "file")}.`);
}
