// The extensions of an editor.

import {
  acceptCompletion,
  autocompletion,
  type CompletionSource,
  closeBrackets,
  closeBracketsKeymap,
  closeCompletion,
  completionKeymap,
  selectedCompletion,
  selectedCompletionIndex,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { bracketMatching, codeFolding, foldGutter, foldKeymap, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { hoverTooltips, serverCompletionSource, signatureHelp } from "@codemirror/lsp-client";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { countColumn, EditorSelection, EditorState, type Extension, Prec } from "@codemirror/state";
import {
  type Command,
  drawSelection,
  dropCursor,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  rectangularSelection,
  tooltips,
} from "@codemirror/view";
import { debuggerExtensions } from "../debugger/margin";
import { isSource } from "../project/paths";
import { INDENT_WIDTH } from "./blocks";
import { closeBlock, highlighter, kasmSupport } from "./language";
import { testMargin } from "./margin";
import { definitionOnClick } from "./navigate";
import { linkedHistory } from "./rewrite";
import { client, isLibrary, uriOf } from "./server";

const wordEnd = /[\p{L}\p{M}\d_]*$/u;

/** Offers nothing unasked within a number, or where a new name is being made up. */
const completions: CompletionSource = async (context) => {
  const before = context.matchBefore(/.*/)?.text ?? "";
  const naming =
    /^\s*(proc|func|macro|struct|const|var|save|data|asset|local|for)\s+[^\s:=(,]*$|^\s*(enum\s[^=]*|(proc|func|macro)\s.*[(,]\s*[^\s:,()]*)$/i;
  if (!context.explicit && (naming.test(before) || /(^|[^\p{L}\p{M}\d_])\d[\w.]*$/u.test(before))) {
    return null;
  }
  const result = await serverCompletionSource(context);
  return result && { ...result, validFor: /^[\p{L}\p{M}\d_]*$/u };
};

/** Enter takes a completion that was chosen, or that goes on from the word. After a whole word it starts a line. */
const acceptIfMeant: Command = (view) => {
  const { state } = view;
  const { head } = state.selection.main;
  const typed = wordEnd.exec(state.sliceDoc(state.doc.lineAt(head).from, head))?.[0].toLowerCase() ?? "";
  const offered = selectedCompletion(state)?.label.toLowerCase() ?? "";
  if (selectedCompletionIndex(state) || (offered !== typed && offered.includes(typed))) {
    return acceptCompletion(view);
  }
  closeCompletion(view);
  return false;
};

/** Tab indents a selection, and otherwise types spaces up to the next stop. */
const tab: Command = (view) => {
  const { state } = view;
  if (state.readOnly || state.selection.ranges.some((range) => !range.empty)) {
    return indentMore(view);
  }
  const spaces = state.changeByRange(({ from }) => {
    const width = INDENT_WIDTH - (countColumn(state.sliceDoc(state.doc.lineAt(from).from, from), INDENT_WIDTH) % INDENT_WIDTH);
    return { changes: { from, insert: " ".repeat(width) }, range: EditorSelection.cursor(from + width) };
  });
  view.dispatch(spaces, { scrollIntoView: true, userEvent: "input" });
  return true;
};

/** The studio has other uses for these. */
const studioKeys = ["Mod-Enter", "Alt-ArrowLeft", "Alt-ArrowRight"];

function foldMarker(open: boolean): HTMLElement {
  return Object.assign(document.createElement("span"), {
    className: open ? "fold-marker open" : "fold-marker",
    title: open ? "Fold" : "Unfold",
  });
}

const forText: Extension = [
  EditorView.darkTheme.of(true),
  EditorState.allowMultipleSelections.of(true),
  EditorView.clickAddsSelectionRange.of((event) => event.altKey),
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  highlightSelectionMatches(),
  drawSelection(),
  dropCursor(),
  rectangularSelection({ eventFilter: (event) => event.altKey && event.shiftKey }),
  EditorView.scrollMargins.of((view) => ({ bottom: 3 * view.defaultLineHeight })),
  history(),
  bracketMatching(),
  search({ top: true }),
  tooltips({ tooltipSpace: (view) => view.dom.getBoundingClientRect() }),
  keymap.of([
    ...defaultKeymap.filter(({ key }) => !studioKeys.includes(key ?? "")),
    ...historyKeymap,
    ...searchKeymap,
    { key: "Tab", run: tab, shift: indentLess },
  ]),
];

function forSource(path: string): Extension {
  return [
    kasmSupport,
    syntaxHighlighting(highlighter),
    indentOnInput(),
    closeBrackets(),
    codeFolding(),
    foldGutter({ markerDOM: foldMarker }),
    client().plugin(uriOf(path)),
    autocompletion({ override: [completions], defaultKeymap: false, icons: false, interactionDelay: 0 }),
    hoverTooltips(),
    signatureHelp(),
    definitionOnClick(),
    linkedHistory(),
    testMargin(),
    Prec.high(
      keymap.of([
        { key: "Enter", run: acceptIfMeant },
        { key: "Enter", run: closeBlock },
        { key: "Tab", run: acceptCompletion },
        ...completionKeymap.filter(({ key }) => key !== "Enter"),
        ...closeBracketsKeymap,
        ...foldKeymap,
      ]),
    ),
  ];
}

export function editorSetup(path: string): Extension {
  return [
    isSource(path) ? debuggerExtensions(path) : [],
    forText,
    isSource(path) ? forSource(path) : /\.(md|txt)$/i.test(path) ? EditorView.lineWrapping : [],
    EditorState.readOnly.of(isLibrary(path)),
    EditorView.contentAttributes.of({ "aria-label": path }),
  ];
}
