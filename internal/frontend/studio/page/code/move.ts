import { batch } from "@preact/signals";
import { type Link, tiledLinks } from "../maps/format/links";
import { applyEdits } from "../project/edits";
import { relativePath } from "../project/paths";
import { project } from "../project/project";
import { quoted, sources } from "../project/source";

function sourceLinks(): Link[] {
  const { includes, assets } = sources.value;
  const names = [...includes, ...assets.flatMap(({ files }) => files)];
  return names.map(({ path, literal }) => ({ holder: literal.path, path, renamed: (name) => literal.replacedBy(quoted(name)) }));
}

/** Renames files, and corrects their names in the sources and in Tiled's files. Returns the paths of those that it has corrected. */
export function moveFiles(moves: ReadonlyMap<string, string>): string[] {
  const moved = (path: string) => moves.get(path) ?? path;
  const edits = [...sourceLinks(), ...tiledLinks()].flatMap(({ holder, path, renamed }) => {
    const target = project.stored(path);
    const name = relativePath(moved(holder), moved(target));
    // A source that names itself, or a file that the project lacks, means the library's.
    const follows = target !== holder && project.peek(target) && name !== relativePath(holder, target);
    return follows ? { ...renamed(name), path: moved(holder) } : [];
  });
  return batch(() => {
    for (const [from, to] of moves) {
      project.rename(from, to);
    }
    return applyEdits(edits);
  });
}
