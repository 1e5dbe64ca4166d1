// Kocka's language for CodeMirror: highlighting, indentation and folding.

import { foldService, indentService, indentUnit, StreamLanguage, type StringStream } from "@codemirror/language";
import { EditorSelection, type Extension, type StateCommand } from "@codemirror/state";
import { tagHighlighter, tags } from "@lezer/highlight";
import { blockEnd, INDENT_WIDTH, indentation, indentOf, needsEnd, roleOf } from "./blocks";
import { words } from "./words";

interface Context {
  /** The statement's first word, in lower case; "" before it, and "=" if it is no keyword. */
  head: string;
  /** How many words the statement has had since its head. */
  count: number;
  within: "code" | "text" | "formula";
}

const name = /^[\p{L}_][\p{L}\p{M}\d_]*/u;
const number = /^(?:0x[\da-f_]+|0b[01_]+|0o[0-7_]+|\d[\d_]*(?:\.\d[\d_]*)?)/i;

function firstWord(word: string, rest: string, context: Context): string | undefined {
  if (/^:\s*(;|$)/.test(rest)) return "labelName";
  context.head = "=";
  if (!words.afterKeyword.test(rest)) return undefined;
  const isKeyword = words.declaration.test(word) || words.control.test(word);
  if (!isKeyword && (!words.instruction.test(word) || rest.startsWith("("))) return undefined;
  context.head = word.toLowerCase();
  return isKeyword ? "keyword" : "macroName";
}

function laterWord(word: string, rest: string, context: Context): string {
  const place = context.count++;
  if (words.register.test(word)) return "self";
  if (place === 0 && /^(test func|else when)$/i.test(`${context.head} ${word}`)) return "keyword";
  if (place === 0 && /^(proc|func|macro|call)$/.test(context.head)) return "variableName.function";
  if (place === 1 && context.head === "asset") return "variableName.standard";
  if (words.type.test(word)) return "typeName";
  if (rest.startsWith("(") && words.function.test(word)) return "variableName.standard";
  if ((/^if$/i.test(word) || words.connective.test(word)) && /^\s*[^\s,;=)\]]/.test(rest)) return "keyword";
  if (words.typePrefix.test(word) && /^\s+\p{L}/u.test(rest)) return "keyword";
  if (/^_*\p{Lu}[\p{Lu}\d_]*$/u.test(word)) return "variableName.constant";
  if (/^_*\p{Lu}/u.test(word)) return "typeName";
  return rest.startsWith("(") ? "variableName.function" : "variableName";
}

/** Reads on in an f"…" string. */
function formatText(stream: StringStream, context: Context): string {
  if (stream.match(/^(?:\\.?|\{\{|[^"{\\])+/)) return "string";
  context.within = stream.next() === "{" ? "formula" : "code";
  return context.within === "code" ? "string" : "operator";
}

function token(stream: StringStream, context: Context): string | null {
  if (stream.sol()) Object.assign(context, { head: "", count: 0, within: "code" });
  if (context.within === "text") return formatText(stream, context);
  if (context.within === "formula" && stream.match(/^(?::[^}"]*)?}/)) {
    context.within = "text";
    return "operator";
  }
  if (stream.eatSpace()) return null;
  if (stream.match(/^;.*/)) return "comment";
  if (stream.match('f"')) {
    context.within = "text";
    return "string";
  }
  if (stream.match(/^"(?:\\.|[^"\\])*"?|^'(?:\\.|[^'\\])*'/)) return "string";
  if (stream.match(number)) return "number";
  if (stream.match(/^u[<>]=?|^[-+*/%&|^!=<>]+/)) return "operator";
  const selects = /[\p{L}\p{M}\d_\])]/u.test(stream.string.charAt(stream.pos - 1));
  if (stream.eat(".")) return stream.match(name) ? (selects ? "propertyName" : "labelName") : null;
  if (!stream.match(name)) {
    stream.next();
    return null;
  }
  const [word, rest] = [stream.current(), stream.string.slice(stream.pos)];
  return (context.head === "" ? firstWord(word, rest, context) : undefined) ?? laterWord(word, rest, context);
}

export const kasm = StreamLanguage.define<Context>({
  name: "kasm",
  startState: () => ({ head: "", count: 0, within: "code" }),
  token,
  languageData: {
    commentTokens: { line: ";" },
    closeBrackets: { brackets: ["(", "[", "{", '"'], stringPrefixes: ["f"] },
    // One more letter makes a keyword a name again, as in "end_frame".
    indentOnInput: /^\s*(?:(?:end|else|case).?|\.[\p{L}\p{M}\d_]+:|\})$/iu,
  },
});

/** Gives each kind of token its class in syntax.css. */
export const highlighter = tagHighlighter([
  { tag: tags.comment, class: "syntax-comment" },
  { tag: tags.keyword, class: "syntax-keyword" },
  { tag: tags.macroName, class: "syntax-instruction" },
  { tag: tags.self, class: "syntax-register" },
  { tag: tags.string, class: "syntax-string" },
  { tag: tags.number, class: "syntax-number" },
  { tag: tags.operator, class: "syntax-operator" },
  { tag: tags.typeName, class: "syntax-type" },
  { tag: tags.labelName, class: "syntax-label" },
  { tag: tags.propertyName, class: "syntax-field" },
  { tag: tags.constant(tags.variableName), class: "syntax-constant" },
  { tag: [tags.function(tags.variableName), tags.standard(tags.variableName)], class: "syntax-function" },
]);

/** For Enter: gives a new block its `end`, and takes that back if the author then types one too. */
export const closeBlock: StateCommand = ({ state, dispatch }) => {
  const { doc, selection } = state;
  const line = doc.lineAt(selection.main.head);
  if (state.readOnly || selection.ranges.length > 1 || selection.main.from !== line.to) return false;
  const margin = " ".repeat(indentOf(line.text));
  if (needsEnd(doc, line.number)) {
    const body = `\n${margin}${" ".repeat(INDENT_WIDTH)}`;
    const changes = { from: line.to, insert: `${body}\n${margin}end` };
    dispatch(state.update({ changes, selection: EditorSelection.cursor(line.to + body.length), scrollIntoView: true, userEvent: "input" }));
    return true;
  }
  const next = line.number < doc.lines ? doc.line(line.number + 1) : undefined;
  if (roleOf(line.text) !== "closes" || next?.text !== line.text) return false;
  const changes = { from: next.from, to: next.to, insert: margin };
  dispatch(
    state.update({ changes, selection: EditorSelection.cursor(next.from + margin.length), scrollIntoView: true, userEvent: "input" }),
  );
  return true;
};

export const kasmSupport: Extension = [
  kasm,
  indentUnit.of(" ".repeat(INDENT_WIDTH)),
  indentService.of((context, position) => {
    const line = context.state.doc.lineAt(position);
    const breaksHere = context.simulatedBreak === position && position > line.from;
    return indentation(context.state.doc, breaksHere ? line.number : line.number - 1, context.textAfterPos(position));
  }),
  foldService.of(({ doc }, from, to) => {
    const first = doc.lineAt(from).number;
    const last = blockEnd(doc, first);
    return last > first + 1 ? { from: to, to: doc.line(last - 1).to } : null;
  }),
];
