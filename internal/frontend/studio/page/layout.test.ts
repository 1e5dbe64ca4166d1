// Rules of the page's source that neither the compiler nor the linter checks.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { folderOf, resolvePath } from "./project/paths";

function textsOf(kind: RegExp): [path: string, text: string][] {
  const paths = readdirSync(".", { recursive: true, encoding: "utf8" }).filter((path) => kind.test(path));
  assert.ok(paths.length > 0);
  return paths.map((path) => [resolvePath("", path), readFileSync(path, "utf8")]);
}

const firstGroups = (text: string, pattern: RegExp) => Array.from(text.matchAll(pattern), (match) => match[1]);

test("each export is imported", () => {
  const scripts = textsOf(/(?<!\.d)\.tsx?$/);
  const imported = scripts.flatMap(([path, text]) =>
    [...text.matchAll(/(?:import|export) (?:type )?\{([^}]*)\} from "(.*)"/g)].flatMap(([, names, from]) =>
      firstGroups(names, /(?:type )?(\w+)(?: as \w+)?/g).map((name) => `${resolvePath(path, from)} ${name}`),
    ),
  );
  const exported = scripts.flatMap(([path, text]) =>
    firstGroups(text, /^export (?:async )?[a-z]+\*? (\w+)/gm).map((name) => `${path.replace(/\.tsx?$/, "")} ${name}`),
  );
  assert.deepEqual(
    exported.filter((name) => !imported.includes(name)),
    [],
  );
});

/** Their classes are for all folders. */
const SHARED_STYLES = ["ui/theme.css", "ui/controls.css"];

// A style sheet holds for the whole page, so another folder that used such a name would get its rules too.
test("a class that starts a selector is used in one folder only", () => {
  const className = /\.((?!cm-)[a-z][\w-]*)/g;
  const sheets = textsOf(/\.css$/).map(([path, text]) => {
    const selectors = firstGroups(text.replace(/\/\*.*?\*\//gs, ""), /([^{};]+)\{/g).flatMap((list) => list.split(/,(?![^()]*\))/));
    const classes = selectors.map((selector) => firstGroups(selector, className));
    return { path, starts: classes.flatMap((names) => names.slice(0, 1)), uses: classes.flat() };
  });
  const scripts = textsOf(/\.tsx?$/).map(([path, text]) => {
    const values = firstGroups(text, /\bclass(?:Name)?(?:=|: )("[^"]*"|\{(?:[^{}]|\{[^{}]*\})*\})/g);
    return { path, uses: values.flatMap((value) => firstGroups(value, /["`]([^"`]*)["`]/g)).flatMap((list) => list.split(" ")) };
  });
  const shared = new Set(sheets.filter(({ path }) => SHARED_STYLES.includes(path)).flatMap(({ starts }) => starts));
  const clashes = sheets.flatMap((owner) =>
    [...sheets, ...scripts]
      .filter(({ path }) => folderOf(path) !== folderOf(owner.path))
      .flatMap(({ path, uses }) =>
        owner.starts.filter((name) => !shared.has(name) && uses.includes(name)).map((name) => `${path} uses .${name} of ${owner.path}`),
      ),
  );
  assert.deepEqual([...new Set(clashes)], []);
});
