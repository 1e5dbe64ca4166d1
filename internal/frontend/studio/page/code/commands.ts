// What the source editor does, for its shortcuts, buttons and menu.

import { redo, redoDepth, toggleComment, undo, undoDepth } from "@codemirror/commands";
import { foldAll, unfoldAll } from "@codemirror/language";
import { gotoLine, openSearchPanel } from "@codemirror/search";
import type { EditorView } from "@codemirror/view";
import { computed } from "@preact/signals";
import { isSource } from "../project/paths";
import { type Command, historyCommands } from "../ui/commands";
import { icons } from "../ui/icons";
import { notifyFailure } from "../ui/overlays";
import { activeBuffer, type Buffer } from "./buffers";
import { ahead, behind, findUses, goBack, goForward, goToDefinition } from "./navigate";
import { pickFile, pickSymbol } from "./picker";
import { format, rename } from "./rewrite";
import { searchProject } from "./search";
import { isLibrary } from "./server";

const formatIcon = "M2 3h12M6 6.3h8M6 9.7h6M2 13h9M2 6.3 3.7 8 2 9.7";

const canUndo = computed(() => Boolean(activeBuffer.value && undoDepth(activeBuffer.value.current.value)));
const canRedo = computed(() => Boolean(activeBuffer.value && redoDepth(activeBuffer.value.current.value)));

/** It is reactive. */
export function editorCommands() {
  const buffer = activeBuffer.value;
  const noSource = !buffer || !isSource(buffer.path);
  const fixed = noSource || isLibrary(buffer.path);
  const inView = (command: (view: EditorView) => unknown) => () => buffer?.view && command(buffer.view);
  const served = (command: (buffer: Buffer) => Promise<void>) => () => buffer && command(buffer).catch(notifyFailure);
  const [undoCommand, redoCommand] = historyCommands({
    undo: inView(undo),
    redo: inView(redo),
    canUndo: canUndo.value,
    canRedo: canRedo.value,
  });
  return {
    undo: undoCommand,
    redo: redoCommand,
    back: { title: "Go back", icon: icons.left, keys: "Alt+ArrowLeft", disabled: behind.value.length === 0, run: goBack },
    forward: { title: "Go forward", icon: icons.right, keys: "Alt+ArrowRight", disabled: ahead.value.length === 0, run: goForward },
    definition: { title: "Go to definition", keys: "F12", disabled: noSource, run: served(goToDefinition) },
    uses: { title: "Find uses", keys: "Shift+F12", disabled: noSource, run: served(findUses) },
    rename: { title: "Rename everywhere", keys: "F2", disabled: fixed, run: served(rename) },
    format: { title: "Format the file", icon: formatIcon, keys: "Alt+Shift+F", disabled: fixed, run: served(format) },
    comment: { title: "Comment or uncomment", keys: "Mod+/", disabled: fixed, run: inView(toggleComment) },
    find: { title: "Find and replace", icon: icons.search, keys: ["Mod+F", "Mod+H"], disabled: !buffer, run: inView(openSearchPanel) },
    search: { title: "Search the project", keys: "Mod+Shift+F", run: searchProject },
    file: { title: "Go to file", keys: "Mod+P", run: pickFile },
    symbol: { title: "Go to symbol", keys: "Mod+Shift+O", run: pickSymbol },
    line: { title: "Go to line", keys: "Mod+Alt+G", disabled: !buffer, run: inView(gotoLine) },
    fold: { title: "Fold all", disabled: noSource, run: inView(foldAll) },
    unfold: { title: "Unfold all", disabled: noSource, run: inView(unfoldAll) },
  } satisfies Record<string, Command>;
}

/** CodeMirror handles these keys. They are here to be listed. */
export const editingKeys: Command[] = [
  { title: "Complete", keys: "Mod+Space" },
  { title: "Select the next match too", keys: "Mod+D" },
  { title: "Move the line", keys: ["Alt+ArrowUp", "Alt+ArrowDown"] },
  { title: "Delete the line", keys: "Mod+Shift+K" },
  { title: "Indent, or the reverse", keys: ["Tab", "Shift+Tab"] },
  { title: "Leave the editor", keys: "Escape, Tab" },
];
