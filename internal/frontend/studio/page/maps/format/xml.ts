import { type ListName, MOST_DEPTH, type NewKind, type Part, type Value, type Values } from "./part";

/** `opening` is all that comes before the value: the space, the name, the equals sign and the quote. */
type Attribute = { name: string; opening: string; raw: string };

/** Text, comments and all else that is not an element are kept as they were written. */
type Child = XmlElement | string;

type Fields = {
  /** The white space before the element. */
  lead: string;
  name: string;
  attributes: readonly Attribute[];
  /** The white space at the end of the opening tag. */
  padding: string;
  children: readonly Child[];
  /** The closing tag and the white space before it, or "" for an element that closes itself. */
  closing: string;
};

const elementsOf: Record<ListName, readonly string[]> = {
  layers: ["layer", "objectgroup", "imagelayer", "group"],
  objects: ["object"],
  tilesets: ["tileset"],
  tiles: ["tile"],
  chunks: ["chunk"],
};

/** The order in which Tiled writes the attributes that may be added to an element. */
const attributeOrder = "id template name type class gid x y width height rotation visible locked opacity offsetx offsety".split(" ");

const entities: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

export function unescaped(raw: string): string {
  return raw.replace(/&(?:#x([\da-f]{1,6})|#(\d{1,7})|(amp|lt|gt|quot|apos));/gi, (whole, hex, decimal, name) => {
    const code = hex ? Number.parseInt(hex, 16) : Number(decimal);
    return code <= 0x10ffff ? String.fromCodePoint(code) : (entities[name] ?? whole);
  });
}

export function escaped(value: Value, quote: string): string {
  const text = String(typeof value === "boolean" ? Number(value) : value).replace(/[^\t\n\r -\ufffd]/g, "");
  return text.replace(new RegExp(`[&<>${quote}\\t\\n\\r]`, "g"), (character) => {
    const name = Object.keys(entities).find((key) => entities[key] === character);
    return name ? `&${name};` : `&#${character.charCodeAt(0)};`;
  });
}

export class XmlElement implements Part {
  private written?: string;

  constructor(private readonly fields: Fields) {}

  get name(): string {
    return this.fields.name;
  }

  /** The line break and the indentation before the element. */
  get lead(): string {
    return /(\r?\n[ \t]*)?$/.exec(this.fields.lead.slice(-1000))?.[0] ?? "";
  }

  /** What is written between the tags, for an element that holds no others. */
  get content(): string {
    return this.fields.children.join("");
  }

  private changed(fields: Partial<Fields>): XmlElement {
    return new XmlElement({ ...this.fields, ...fields });
  }

  get(key: string): string | undefined {
    const attribute = this.fields.attributes.find(({ name }) => name === key);
    return attribute && unescaped(attribute.raw);
  }

  with(values: Values): XmlElement {
    const attributes = [...this.fields.attributes];
    for (const [name, value] of Object.entries(values)) {
      const index = attributes.findIndex((attribute) => attribute.name === name);
      const isDefault = value === "" || (name === "visible" && value === true) || (name === "gid" && value === 0);
      if (index >= 0 && isDefault) {
        attributes.splice(index, 1);
      } else if (index >= 0) {
        attributes[index] = { ...attributes[index], raw: escaped(value, attributes[index].opening.slice(-1)) };
      } else if (!isDefault) {
        const rank = attributeOrder.indexOf(name);
        const next = rank < 0 ? -1 : attributes.findIndex((attribute) => attributeOrder.indexOf(attribute.name) > rank);
        attributes.splice(next < 0 ? attributes.length : next, 0, { name, opening: ` ${name}="`, raw: escaped(value, '"') });
      }
    }
    return this.changed({ attributes });
  }

  withContent(text: string, closingLead?: string): XmlElement {
    const keeps = closingLead === undefined && this.fields.closing !== "";
    return this.changed({ children: [text], closing: keeps ? this.fields.closing : `${closingLead ?? ""}</${this.name}>` });
  }

  private elements(): XmlElement[] {
    return this.fields.children.filter((child) => child instanceof XmlElement);
  }

  child(name: string): XmlElement | undefined {
    return this.elements().find((element) => element.name === name);
  }

  list(name: ListName): XmlElement[] {
    return this.elements().filter((element) => elementsOf[name].includes(element.name));
  }

  replace(old: XmlElement, element: XmlElement): XmlElement {
    return this.changed({ children: this.fields.children.map((child) => (child === old ? element : child)) });
  }

  mapList(name: ListName, change: (part: XmlElement, index: number) => Part | undefined): XmlElement {
    let index = 0;
    const children = this.fields.children.flatMap((child) =>
      child instanceof XmlElement && elementsOf[name].includes(child.name) ? ((change(child, index++) as XmlElement) ?? []) : child,
    );
    return this.changed({ children, closing: children.length > 0 ? this.fields.closing : "" });
  }

  /** Makes an element that is indented to go in this one. */
  element(name: string, values: Values = {}): XmlElement {
    const lead = this.elements().at(-1)?.lead ?? (this.lead && `${this.lead} `);
    const attributes = Object.entries(values)
      .filter(([, value]) => value !== "")
      .map(([name, value]) => ({ name, opening: ` ${name}="`, raw: escaped(value, '"') }));
    return new XmlElement({ lead, name, attributes, padding: "", children: [], closing: "" });
  }

  create(_: ListName, kind: NewKind, values: Values): XmlElement {
    return this.element(kind, values);
  }

  insert(name: ListName, index: number, part: Part): XmlElement {
    const list = this.list(name);
    const children = this.fields.children;
    const before = list[index] ?? (name === "tilesets" && list.length === 0 ? this.list("layers")[0] : undefined);
    const after = list.at(-1);
    const position = before ? children.indexOf(before) : after ? children.indexOf(after) + 1 : children.length;
    return this.withChildren(children.toSpliced(position, 0, part as XmlElement));
  }

  append(elements: readonly XmlElement[]): XmlElement {
    return this.withChildren([...this.fields.children, ...elements]);
  }

  private withChildren(children: readonly Child[]): XmlElement {
    return this.changed({ children, closing: this.fields.closing || `${this.lead}</${this.name}>` });
  }

  toString(): string {
    if (this.written === undefined) {
      const { lead, name, attributes, padding, closing } = this.fields;
      const inside = attributes.map(({ opening, raw }) => opening + raw + opening.slice(-1)).join("");
      this.written = `${lead}<${name}${inside}${padding}${closing ? `>${this.content}${closing}` : "/>"}`;
    }
    return this.written;
  }
}

const openingTag = /<([^\s<>/=!?"']+)/y;
const attributePattern = /(\s+([^\s<>/="']+)\s*=\s*)(?:"([^"<]*)"|'([^'<]*)')/y;
const endOfTag = /(\s*)(\/?)>/y;
const closingTag = /<\/([^\s<>]+)\s*>/y;
const otherMarkup = /<!--[\s\S]*?-->|<\?[\s\S]*?\?>|<!\[CDATA\[[\s\S]*?]]>|<!DOCTYPE[^[>]*(\[[^\]]*]\s*)?>/y;

class Parser {
  at = 0;

  constructor(private readonly text: string) {}

  private fail(cause: string): never {
    const line = this.text.slice(0, this.at).split("\n").length;
    throw new Error(`Its XML is damaged at line ${line}: ${cause}.`);
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    this.at += match?.[0].length ?? 0;
    return match;
  }

  /** Reads up to the next element or closing tag, and splits off the white space just before that. */
  skip(): { other: string; lead: string } {
    const start = this.at;
    do {
      const next = this.text.indexOf("<", this.at);
      this.at = next < 0 ? this.text.length : next;
    } while (this.take(otherMarkup));
    const skipped = this.text.slice(start, this.at);
    const other = skipped.trimEnd();
    return { other, lead: skipped.slice(other.length) };
  }

  element(lead: string, depth: number): XmlElement {
    const name = this.take(openingTag)?.[1] ?? this.fail("a tag was expected");
    if (depth > MOST_DEPTH) {
      this.fail(`elements are more than ${MOST_DEPTH} deep`);
    }
    const attributes: Attribute[] = [];
    for (let match = this.take(attributePattern); match; match = this.take(attributePattern)) {
      attributes.push({ name: match[2], opening: match[1] + match[0].slice(-1), raw: match[3] ?? match[4] });
    }
    const [, padding, slash] = this.take(endOfTag) ?? this.fail(`the tag <${name.slice(0, 40)}> is not complete`);
    const children: Child[] = [];
    const closing = slash ? "" : this.children(name, children, depth);
    return new XmlElement({ lead, name, attributes, padding, children, closing });
  }

  private children(name: string, children: Child[], depth: number): string {
    for (;;) {
      const { other, lead } = this.skip();
      if (other) {
        children.push(other);
      }
      const closing = this.take(closingTag);
      if (closing?.[1] === name) {
        return lead + closing[0];
      }
      if (closing || this.at === this.text.length) {
        this.fail(`</${name.slice(0, 40)}> is missing`);
      }
      children.push(this.element(lead, depth + 1));
    }
  }
}

export function parseXml(text: string): { before: string; root: XmlElement; after: string } {
  const parser = new Parser(text);
  const { other, lead } = parser.skip();
  const root = parser.element(lead, 0);
  return { before: other, root, after: text.slice(parser.at) };
}
