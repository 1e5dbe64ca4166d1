// Each text file's editing state, which lasts while other files and panes are on show.

import { closeCompletion } from "@codemirror/autocomplete";
import { Annotation, EditorState, StateEffect, type Text, Transaction, type TransactionSpec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { signal, untracked } from "@preact/signals";
import type { Position } from "vscode-languageserver-protocol";
import { bytesOf, type Edit, edited, editsBetween, type TextFile, textIn } from "../project/encoding";
import { project } from "../project/project";
import { notify } from "../ui/overlays";
import { isLibrary, library } from "./server";
import { editorSetup } from "./setup";

/** Returns a file of the project or of the library, if it is there and is text. It is reactive. */
export function textFile(path: string): TextFile | undefined {
  if (isLibrary(path)) {
    const text = library.value?.[path];
    return text === undefined ? undefined : { text, raw: text, encoding: "UTF-8", marked: false };
  }
  const bytes = project.read(path);
  return bytes && textIn(bytes);
}

/** Returns the offset of a position of the protocol's, or the nearest that there is. */
export function offsetOf(doc: Text, { line, character }: Position): number {
  return line < doc.lines ? Math.min(doc.line(line + 1).from + character, doc.line(line + 1).to) : doc.length;
}

/** Marks a change that the project has already. */
const fromProject = Annotation.define<true>();

export class Buffer {
  /** The state, for what is drawn outside the editor. */
  readonly current;
  view: EditorView | undefined;
  #scroll: StateEffect<unknown> | undefined;

  constructor(
    public path: string,
    private file: TextFile,
  ) {
    this.current = signal(EditorState.create({ doc: file.text, extensions: editorSetup(path) }));
  }

  get state(): EditorState {
    return this.current.peek();
  }

  /** Shows the file in an element until the function that it returns is called. */
  show(parent: Element): () => void {
    const view = new EditorView({
      parent,
      state: this.state,
      scrollTo: this.#scroll,
      // An answer of the server can still reach a view that has been closed. Its state is out of date.
      dispatchTransactions: (all, source) => (source === this.view ? this.#apply(all) : source.update(all)),
    });
    this.view = view;
    closeCompletion(view);
    return () => {
      this.#scroll = view.scrollSnapshot();
      this.view = undefined;
      view.destroy();
    };
  }

  dispatch = (change: Transaction | TransactionSpec): void => {
    this.#apply([change instanceof Transaction ? change : this.state.update(change)]);
  };

  /** Takes the project's version of the file. Undo passes over the change. */
  follow(file: TextFile): void {
    const changes = file === this.file ? [] : editsBetween(this.file.text, file.text);
    this.file = file;
    if (changes.length > 0) {
      this.dispatch({ changes, annotations: [fromProject.of(true), Transaction.addToHistory.of(false)] });
    }
  }

  /** Writes the file as it is given. */
  save(file: TextFile): void {
    this.file = file;
    project.write(this.path, bytesOf(file));
  }

  moveTo(path: string): void {
    this.path = path;
    this.dispatch({ effects: StateEffect.reconfigure.of(editorSetup(path)) });
  }

  #apply(transactions: readonly Transaction[]): void {
    untracked(() => {
      this.view?.update(transactions);
      let file = this.file;
      for (const transaction of transactions) {
        this.#scroll = this.#scroll?.map(transaction.changes);
        if (transaction.docChanged && !transaction.annotation(fromProject)) {
          const edits: Edit[] = [];
          transaction.changes.iterChanges((from, to, _fromB, _toB, text) => edits.push({ from, to, insert: text.toString() }));
          file = edited(file, edits);
        }
      }
      this.current.value = transactions.at(-1)?.state ?? this.state;
      if (file.encoding !== this.file.encoding) {
        notify(`${this.path} is now saved as UTF-8, because its old encoding has no such letter.`);
      }
      if (file !== this.file) {
        this.save(file);
      }
    });
  }
}

const buffers = new Map<string, Buffer>();

/** Returns a file's buffer, if it is there and is text. */
export function bufferOf(path: string): Buffer | undefined {
  return untracked(() => {
    const file = textFile(path);
    if (file && !buffers.has(path)) {
      buffers.set(path, new Buffer(path, file));
    }
    return file && buffers.get(path);
  });
}

/** The buffer that the editor shows. */
export const activeBuffer = signal<Buffer | undefined>(undefined);

// The buffer of a removed file is kept, so that its history is there if the file comes back.
project.onChange(({ path, bytes }) => {
  const file = bytes && buffers.has(path) && textIn(bytes);
  if (file) {
    buffers.get(path)?.follow(file);
  }
});

project.onRename((from, to) => {
  const buffer = buffers.get(from);
  if (buffer) {
    buffers.delete(from);
    buffers.set(to, buffer);
    buffer.moveTo(to);
  }
});
