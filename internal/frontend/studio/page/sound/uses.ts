// Finds where the code names a sound file's songs and effects. It goes by the text, so it also works while the code has errors.

import { batch } from "@preact/signals";
import { extensionOf, MAIN_FILE, type Place, resolvePath } from "../project/paths";
import { type Bytes, project } from "../project/project";

/** Keeps a byte-order mark, so that a file can be written back as it was. */
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

const ASSET = /^\uFEFF?[ \t]*asset[ \t]+([\p{L}\p{M}\d_]+)[ \t]*=[ \t]*sound\([ \t]*"([^"\r\n]*)"/gimu;

function sources(): { path: string; text: string }[] {
  const paths = project.paths.value.filter((path) => extensionOf(path) === ".kasm");
  return paths.map((path) => ({ path, text: decoder.decode(project.read(path) as Bytes) }));
}

/** Returns the names of the assets that a sound file has in the code. */
export function assetNames(soundPath: string): string[] {
  return sources().flatMap(({ path, text }) =>
    [...text.matchAll(ASSET)].filter(([, , file]) => resolvePath(path, file) === soundPath).map(([, name]) => name),
  );
}

/** Matches a character or a string, which is to be skipped, or else the name after an asset's dot, as its first group. */
function mentions(assets: string[], name: string): RegExp {
  const part = "[\\p{L}\\p{M}\\d_]";
  return new RegExp(`'.'|"(?:[^"\\\\\\r\\n]|\\\\.)*"|(?<=(?<!${part}|\\.)(?:${assets.join("|")})\\.)(${name})(?!${part})`, "gu");
}

/** Returns the lines of code that name a song or an effect, other than in a comment. */
export function findUses(soundPath: string, name: string): Required<Pick<Place, "path" | "line">>[] {
  const assets = assetNames(soundPath);
  const pattern = mentions(assets, name);
  const isUse = (line: string) => {
    const code = line.replace(/"(?:[^"\\]|\\.)*"|'.'|;.*/g, "");
    return [...code.matchAll(pattern)].length > 0;
  };
  return (assets.length > 0 ? sources() : []).flatMap(({ path, text }) =>
    text.split(/\r\n?|\n/).flatMap((line, index) => (line.includes(name) && isUse(line) ? [{ path, line: index + 1 }] : [])),
  );
}

/** Renames a song or an effect in the code, comments included. */
export function renameUses(soundPath: string, from: string, to: string): void {
  const assets = assetNames(soundPath);
  batch(() => {
    for (const { path, text } of assets.length > 0 ? sources() : []) {
      const renamed = text.replace(mentions(assets, from), (match, name) => (name ? to : match));
      if (renamed !== text) {
        project.write(path, renamed);
      }
    }
  });
}

/** Takes the semicolon off a line of the main file that is only commented out, as the starter's music is. It reports whether there is one. */
export function uncomment(line: string): boolean {
  const lines = decoder.decode(project.peek(MAIN_FILE)).split("\n");
  const index = lines.findIndex((text) => text.trim() === `; ${line}`);
  if (index >= 0) {
    project.write(MAIN_FILE, lines.with(index, lines[index].replace("; ", "")).join("\n"));
  }
  return index >= 0;
}
