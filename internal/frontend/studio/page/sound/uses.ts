// Where the code names a sound file's songs and effects.
import { applyEdits } from "../project/edits";
import { MAIN_FILE, type Place, samePath } from "../project/paths";
import { project } from "../project/project";
import { sources } from "../project/source";

/** Returns the names of the assets that a sound file has in the code. */
export function assetNames(soundPath: string): string[] {
  return sources.value.assets.filter(({ kind, files }) => kind === "sound" && samePath(files[0]?.path, soundPath)).map(({ name }) => name);
}

/** Returns the lines of code that name a song or an effect, other than in a comment. */
export function findUses(soundPath: string, name: string): Place[] {
  return sources.value.members(assetNames(soundPath), name).map(({ place }) => place);
}

/** Renames a song or an effect in the code, comments included. */
export function renameUses(soundPath: string, from: string, to: string): void {
  applyEdits(sources.value.members(assetNames(soundPath), from, { inComments: true }).map((name) => name.replacedBy(to)));
}

/** Takes the semicolon off a line of the main file that is only commented out, as the starter's music is. It reports whether there is one. */
export function uncomment(line: string): boolean {
  const found = [...(project.text(MAIN_FILE) ?? "").matchAll(/(?<=^[ \t]*); (.*)/gm)].find(([, text]) => text.trimEnd() === line);
  if (found) {
    applyEdits([{ path: MAIN_FILE, from: found.index, to: found.index + "; ".length, insert: "" }]);
  }
  return found !== undefined;
}
