// The language server, in its worker. It reads the project's files as they are at each request, so it is told of no edits.

import { LSPClient, type Transport, Workspace } from "@codemirror/lsp-client";
import { signal } from "@preact/signals";
import DOMPurify from "dompurify";
import type { Location, PublishDiagnosticsParams } from "vscode-languageserver-protocol";
import { Engine, type None } from "../engine/engine";
import { LIBRARY_FOLDER, type Place } from "../project/paths";

export interface Test {
  name: string;
  place: Required<Pick<Place, "path" | "line">>;
}

const engine = new Engine<{
  "language.request"(request: { method: string; params: unknown }): unknown;
  "language.check"(params: { sources: string[] }): {
    diagnostics: PublishDiagnosticsParams[];
    inputs: string[];
    builds: boolean;
    tests: Test[];
  };
  "language.library"(params: None): Record<string, string>;
}>("language");

export const isLibrary = (path: string) => path.startsWith(LIBRARY_FOLDER);

export const uriOf = (path: string) =>
  `file://${(isLibrary(path) ? path : `/project/${path}`).split("/").map(encodeURIComponent).join("/")}`;

export const pathOf = (uri: string) => decodeURIComponent(uri.slice("file://".length)).replace(/^\/project\//, "");

export function placeOf({ uri, range }: Location): Required<Place> {
  return { path: pathOf(uri), line: range.start.line + 1, column: range.start.character + 1 };
}

let busy: Promise<unknown> = Promise.resolve();
const newest = new Map<string, unknown>();

/**
 * Gives the worker one job at a time, so that each sees all the edits made while it waited.
 * A job that a newer one of its kind has overtaken is left out, and gives null.
 */
function inTurn<T>(kind: string, job: () => Promise<T>): Promise<T | null> {
  newest.set(kind, job);
  const result = busy.then(() => (newest.get(kind) === job ? job() : null));
  busy = result.catch(() => {}); // the caller sees the failure
  return result;
}

let noteWorking: () => void;
/** The client would not survive a failed start, so its requests wait until the worker has answered once. */
const working = new Promise<void>((resolve) => {
  noteWorking = resolve;
});

export async function check(sources: string[]) {
  const found = await inTurn("check", () => engine.call("language.check", { sources }));
  if (found) {
    noteWorking();
  }
  return found;
}

/** The library's texts by path, once loadLibrary has them. */
export const library = signal<Record<string, string> | undefined>(undefined);

export async function loadLibrary(): Promise<void> {
  if (!library.peek()) {
    library.value = await engine.call("language.library", {});
  }
}

const REQUEST_FAILED = -32803;

/** The editor asks these by itself. If the worker has failed, the next check says so. */
const UNASKED = ["textDocument/hover", "textDocument/signatureHelp", "textDocument/completion"];

class WorkerTransport implements Transport {
  #handlers = new Set<(message: string) => void>();

  send(message: string): void {
    const { id, method, params } = JSON.parse(message);
    const reply = (answer: object) => {
      for (const handler of this.#handlers) {
        handler(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
      }
    };
    if (id !== undefined) {
      working
        .then(() => inTurn(method, () => engine.call("language.request", { method, params })))
        .then(
          (result) => reply({ result }),
          (error: Error) =>
            reply(UNASKED.includes(method) ? { result: null } : { error: { code: REQUEST_FAILED, message: error.message } }),
        );
    }
  }

  subscribe(handler: (message: string) => void): void {
    this.#handlers.add(handler);
  }

  unsubscribe(handler: (message: string) => void): void {
    this.#handlers.delete(handler);
  }
}

/** The client has no files to keep in step. What reaches across files is in navigate.ts and rewrite.ts. */
class NoWorkspace extends Workspace {
  files = [];
  syncFiles = () => [];
  openFile(): void {}
  closeFile(): void {}
}

const lspClient = new LSPClient({
  // The first request waits for the worker, however long. This is the longest that a timer can run.
  timeout: 2 ** 31 - 1,
  workspace: (client) => new NoWorkspace(client),
  // The server escapes a project's comments. This is the second lock.
  sanitizeHTML: (html) =>
    DOMPurify.sanitize(html, {
      ALLOWED_TAGS: ["p", "br", "pre", "code", "span", "em", "strong", "ul", "ol", "li"],
      ALLOWED_ATTR: ["class"],
    }),
});

export function client(): LSPClient {
  return lspClient.connected ? lspClient : lspClient.connect(new WorkerTransport());
}
