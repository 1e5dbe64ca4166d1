// Draws marked's tokens as elements, so that nothing in a page is taken as HTML.

import { highlightCode } from "@lezer/highlight";
import type { MarkedToken, Token, Tokens } from "marked";
import { type ComponentChild, h } from "preact";
import { highlighter, kasm } from "../code/language";
import { CopyButton } from "../ui/panels";

/** Follows a link. The page is "" for the one on show. */
type Follow = (page: string, anchor: string) => void;

/** Where there is little room, a table with a term longer than this puts each meaning under its term. */
const LONG_TERM = 28;

export function draw(tokens: readonly Token[], follow: Follow): ComponentChild[] {
  return tokens.map((token) => drawToken(token as MarkedToken, follow));
}

function drawToken(token: MarkedToken, follow: Follow): ComponentChild {
  const inner = "tokens" in token && token.tokens ? draw(token.tokens, follow) : "text" in token ? token.text : null;
  switch (token.type) {
    case "heading":
      return h(`h${token.depth}`, null, inner);
    case "paragraph":
      return <p>{inner}</p>;
    case "strong":
    case "em":
    case "del":
    case "blockquote":
    case "br":
    case "hr":
      return h(token.type, null, inner);
    case "codespan":
      return <code>{inner}</code>;
    case "code":
      return <Code text={token.text} isKasm={/^kasm\b/.test(token.lang ?? "")} />;
    case "list":
      return h(token.ordered ? "ol" : "ul", null, draw(token.items, follow));
    case "list_item":
      return <li>{inner}</li>;
    case "table":
      return drawTable(token, follow);
    case "image":
      return <img src={`manual/${token.href}`} alt={token.text} loading="lazy" />;
    case "link":
      return drawLink(token.href, inner, follow);
    case "html":
      return token.raw.startsWith("<!--") ? null : token.raw;
    default:
      return inner;
  }
}

/** A link to a file of the console's source stays text, as the site does not have those. */
function drawLink(href: string, text: ComponentChild, follow: Follow): ComponentChild {
  const inManual = /^(?:([\w-]+)\.md)?(?:#(.*))?$/.exec(href);
  if (inManual) {
    const click = (event: Event) => {
      event.preventDefault();
      follow(inManual[1] ?? "", inManual[2] ?? "");
    };
    return h("a", { href: `manual/${href}`, onClick: click }, text);
  }
  return /^https:/.test(href) ? h("a", { href, target: "_blank", rel: "noreferrer" }, text) : text;
}

function drawTable({ header, rows }: Tokens.Table, follow: Follow): ComponentChild {
  const row = (cells: Tokens.TableCell[]) =>
    h("tr", null, ...cells.map((cell) => h(cell.header ? "th" : "td", { style: { textAlign: cell.align } }, draw(cell.tokens, follow))));
  const isWide = header.length === 2 && rows.some(([term]) => (term?.text.length ?? 0) > LONG_TERM);
  return (
    <div class={isWide ? "manual-table definitions" : "manual-table"}>
      <table>
        <thead>{row(header)}</thead>
        <tbody>{rows.map(row)}</tbody>
      </table>
    </div>
  );
}

function Code({ text, isKasm }: { text: string; isKasm: boolean }) {
  const pieces: ComponentChild[] = isKasm ? [] : [text];
  if (isKasm) {
    const add = (piece: string, kind = "") => pieces.push(kind ? <span class={kind}>{piece}</span> : piece);
    highlightCode(text, kasm.parser.parse(text), highlighter, add, () => add("\n"));
  }
  return (
    <div class="manual-code">
      <pre>{pieces}</pre>
      <CopyButton text={`${text}\n`} />
    </div>
  );
}
