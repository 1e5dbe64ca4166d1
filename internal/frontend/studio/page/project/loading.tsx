import { type None, tools } from "../engine/engine";
import { reveal } from "../shell/navigation";
import { notify, showDialog } from "../ui/overlays";
import { CodeSample } from "../ui/panels";
import { counted, listOf, messageOf } from "../ui/wording";
import { applyEdits, linesAfter } from "./edits";
import { isSource } from "./paths";
import { project } from "./project";
import { quoted } from "./source";

/** What a new file needs in the source. */
export interface LoadingLines {
  /** Names of files. One that main.kasm includes already is left out. */
  includes?: string[];
  /** These go after the assets of main.kasm. */
  declarations?: string[];
  /** These go into main, before its loop. Write them as in a func; a proc gets its `call`. */
  setup?: string[];
}

/** What the source has left free. */
export interface Survey {
  names: string[];
  /** The first tile after all that load_tiles loads, as a formula such as "FIRST_FREE_TILE + len(art)". */
  tile: string;
  tileNumber: number;
  /** A palette that the source does not mention, or 0 if there is none. */
  palette: number;
}

interface Insertion {
  path: string;
  after: number;
  lines: string[];
}

const loading = tools.as<{
  "loading.survey"(params: None): Survey;
  "loading.add"(params: LoadingLines): { insertions: Insertion[] };
}>();

export function surveySource(): Promise<Survey> {
  return loading.call("loading.survey", {});
}

/** Returns a name in lower case, made from any text, that is free in both letter cases with each of the suffixes. */
export function freeName({ names }: Survey, text: string, suffixes = [""]): string {
  const taken = new Set(names.map((name) => name.toLowerCase()));
  const words = text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? ["asset"];
  const stem = words.join("_").replace(/^(?=\d)/, "n");
  const isFree = (name: string) => suffixes.every((suffix) => !taken.has(name + suffix.toLowerCase()));
  let name = stem;
  for (let count = 2; !isFree(name); count++) {
    name = stem + count;
  }
  return name;
}

/** Adds lines to the source, and tells the user. Where it cannot, it shows them to be copied. */
export async function addLoadingLines(lines: LoadingLines): Promise<void> {
  let changed = false;
  const unfollow = project.onChange(({ path }) => {
    changed ||= isSource(path);
  });
  try {
    const { insertions } = await loading.call("loading.add", lines);
    if (changed) {
      return await addLoadingLines(lines);
    }
    insert(insertions);
  } catch (error) {
    const all = [...(lines.includes ?? []).map((name) => `include ${quoted(name)}`), ...(lines.declarations ?? []), ...(lines.setup ?? [])];
    void showDialog("Add these lines to your code", () => (
      <>
        <p>The studio could not add them, because {messageOf(error)}.</p>
        <CodeSample text={all.join("\n")} />
      </>
    ));
  } finally {
    unfollow();
  }
}

function insert(insertions: Insertion[]): void {
  // Those at one place are given last first.
  const paths = applyEdits(insertions.toReversed().map(({ path, after, lines }) => linesAfter(path, after, lines)));
  const first = insertions.at(-1);
  if (first) {
    const count = insertions.flatMap(({ lines }) => lines).filter(Boolean).length;
    const run = () => reveal({ path: first.path, line: first.after + 1 });
    notify(`Added ${counted(count, "line")} to ${listOf(paths)}.`, { action: { title: "Show", run } });
  }
}
