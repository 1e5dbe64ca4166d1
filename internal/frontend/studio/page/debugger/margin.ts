import type { Extension } from "@codemirror/state";

export function debuggerExtensions(_path: string): Extension {
  return [];
}
