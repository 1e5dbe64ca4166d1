// The files that Tiled's files name: tilesets, pictures and templates.
import type { FileEdit } from "../../project/edits";
import { resolvePath } from "../../project/paths";
import { project } from "../../project/project";
import { unquoted } from "../../project/source";
import { escaped, unescaped } from "./xml";

export interface Link {
  /** The Tiled file, and the file that it names. */
  holder: string;
  path: string;
  renamed(name: string): FileEdit;
}

const IN_XML = /(?<=\s)(?:source|template)\s*=\s*("[^"<]*"|'[^'<]*')/g;
const IN_JSON = /"(?:source|template|image)"\s*:\s*("(?:[^"\\]|\\.)*")/g;

function isTiled(path: string): boolean {
  return /\.(tm[xj]|ts[xj]|t[xj])$/i.test(path) || (/\.json$/i.test(path) && /"tilewidth"\s*:/.test(project.text(path) ?? ""));
}

/** It goes by the text, so it also finds those of a file that is damaged elsewhere. It is reactive. */
export function tiledLinks(): Link[] {
  return project.texts(isTiled).flatMap(([holder, { text }]) => {
    const isXml = text.trimStart().startsWith("<");
    return Array.from(text.matchAll(isXml ? IN_XML : IN_JSON), ({ 0: whole, 1: literal, index }) => {
      const [quote, to] = [literal[0], index + whole.length];
      const written = (name: string) => (isXml ? quote + escaped(name, quote) + quote : JSON.stringify(name));
      return {
        holder,
        path: resolvePath(holder, isXml ? unescaped(literal.slice(1, -1)) : (unquoted(literal) ?? "")),
        renamed: (name: string) => ({ path: holder, from: to - literal.length, to, insert: written(name) }),
      };
    });
  });
}
