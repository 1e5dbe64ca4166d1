import type { Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import { expressionAt } from "./expression";
import { debug, type Row } from "./service";
import { isOnShow, isStopped, level } from "./state";

/** Shows the value of the variable under the mouse: in the Debugger pane, or while the game stands still. */
export function valueTooltips(path: string): Extension {
  return hoverTooltip(async (view, offset) => {
    const line = view.state.doc.lineAt(offset);
    const found = expressionAt(line.text, offset - line.from);
    if (!found || !(isOnShow.peek() || isStopped.peek())) {
      return null;
    }
    const params = { expression: found.text, level: level.peek(), place: { path, line: line.number } };
    const row = await debug.call("debug.evaluate", params).catch(() => null);
    if (!row?.stored) {
      return null;
    }
    const pos = line.from + found.from;
    return { pos, end: pos + found.text.length, above: true, create: () => ({ dom: tooltipOf(row) }) };
  });
}

function tooltipOf({ name, value, type, parts, size }: Row): HTMLElement {
  const lines = [parts.length > 0 ? `${name}: ${type}` : `${name} = ${value}`, ...parts.map((part) => `  ${part.name} = ${part.value}`)];
  if (parts.length < size) {
    lines.push(`  and ${size - parts.length} more`);
  }
  const dom = Object.assign(document.createElement("div"), { className: "debug-value" });
  dom.append(...lines.map((textContent) => Object.assign(document.createElement("div"), { textContent })));
  return dom;
}
