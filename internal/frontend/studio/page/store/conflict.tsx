// The dialog for a file that changed both here and elsewhere.

import { structuredPatch } from "diff";
import { useEffect, useMemo } from "preact/hooks";
import { extensionOf } from "../project/paths";
import { type Bytes, project } from "../project/project";
import { notify, showDialog } from "../ui/overlays";
import { counted } from "../ui/wording";
import type { Choice, Conflict } from "./saver";
import { session } from "./session";

/** Milliseconds that comparing may hold up the page. */
const DIFF_TIMEOUT = 300;
const MOST_DIFF_LINES = 2000;

let showing = false;

export async function showConflicts(): Promise<void> {
  if (showing) {
    return;
  }
  showing = true;
  await showDialog("Changed in two places", Conflicts, { wide: true });
  showing = false;
}

const elsewhere = () => (session.kind === "folder" ? "on disk" : "in another tab");

function story({ mine, theirs, renamedTo }: Conflict): string {
  if (!mine) {
    return `was changed ${elsewhere()}, and you deleted or renamed it here.`;
  }
  if (renamedTo) {
    return `was renamed to ${renamedTo} ${elsewhere()}, and you changed it here.`;
  }
  return `was ${theirs ? "changed" : "deleted"} ${elsewhere()}, and you changed it here.`;
}

function choose(conflict: Conflict, choice: Choice): void {
  const { path, mine, theirs } = conflict;
  const copy = session.saver.resolve(conflict, choice);
  void session.save();
  const dropped = choice === "mine" ? theirs?.bytes : mine;
  if (copy) {
    notify(`Your version of ${path} is now ${copy}.`);
  } else if (dropped) {
    const action = { title: "Use the other instead", run: () => project.write(path, dropped) };
    notify(`Kept ${choice === "mine" ? "your" : "their"} version of ${path}.`, { action });
  }
}

function Conflicts({ close }: { close(): void }) {
  const [conflict, ...others] = session.state.value.conflicts;
  useEffect(() => {
    if (!conflict) {
      close();
    }
  });
  if (!conflict) {
    return null;
  }
  const { path, mine, theirs } = conflict;
  return (
    <>
      <p>
        <strong>{path}</strong> {story(conflict)} Nothing has been overwritten.
      </p>
      {/* The dialog can open in the middle of typing, when no key must reach a button. */}
      <div class="conflict-sides" tabIndex={-1} autofocus>
        <Comparison path={path} mine={mine} theirs={theirs?.bytes} />
      </div>
      <div class="dialog-buttons" key={path}>
        <span class="grow faint">{others.length > 0 && `After this one: ${counted(others.length, "more file")}`}</span>
        <button type="button" onClick={() => close()}>
          Decide later
        </button>
        <button type="button" onClick={() => choose(conflict, "theirs")}>
          {theirs ? "Take theirs" : "Delete it"}
        </button>
        <button type="button" onClick={() => choose(conflict, "mine")}>
          {mine ? "Keep mine" : "Delete it"}
        </button>
        {mine && theirs && (
          <button type="button" class="primary" title="Takes theirs, and saves yours beside it" onClick={() => choose(conflict, "both")}>
            Keep both
          </button>
        )}
      </div>
    </>
  );
}

function Comparison({ path, mine, theirs }: { path: string; mine: Bytes | undefined; theirs: Bytes | undefined }) {
  const isPicture = extensionOf(path) === ".png";
  const lines = useMemo(() => (isPicture ? undefined : differences(theirs, mine)), [isPicture, mine, theirs]);
  const size = (bytes: Bytes | undefined) => (bytes ? counted(bytes.length, "byte") : "deleted");
  return (
    <>
      <header class="theirs">
        Theirs, {elsewhere()} <span class="faint">{size(theirs)}</span>
      </header>
      <header class="mine">
        Mine, in this tab <span class="faint">{size(mine)}</span>
      </header>
      {isPicture && <Picture label="Their picture" bytes={theirs} />}
      {isPicture && <Picture label="My picture" bytes={mine} />}
      {lines?.slice(0, MOST_DIFF_LINES).map((row) => row.map((line) => <Line {...line} />))}
      {lines && lines.length > MOST_DIFF_LINES && <p>There are more differences than these.</p>}
      {lines?.length === 0 && <p>They differ only in how their lines end or are encoded.</p>}
      {!lines && !isPicture && <p>These cannot be compared line by line. Keep both to look at each.</p>}
    </>
  );
}

function Picture({ label, bytes }: { label: string; bytes: Bytes | undefined }) {
  const address = useMemo(() => bytes && URL.createObjectURL(new Blob([bytes], { type: "image/png" })), [bytes]);
  useEffect(() => () => URL.revokeObjectURL(address ?? ""), [address]);
  return <div class="conflict-picture">{address && <img class="pixels" src={address} alt={label} />}</div>;
}

interface DiffLine {
  kind: "same" | "theirs" | "mine" | "none" | "gap";
  number?: number;
  text?: string;
}

function Line({ kind, number, text }: DiffLine) {
  return (
    <div class={`conflict-line ${kind}`}>
      <span>{number}</span>
      <span>{text}</span>
    </div>
  );
}

/** Returns the changed lines side by side, with a few around them; or undefined for what is not text, or too unlike. */
function differences(theirs: Bytes | undefined, mine: Bytes | undefined): DiffLine[][] | undefined {
  if (theirs?.includes(0) || mine?.includes(0)) {
    return undefined;
  }
  const text = (bytes: Bytes | undefined) =>
    new TextDecoder()
      .decode(bytes)
      .replaceAll("\r\n", "\n")
      .replace(/[^\n]$/, "$&\n");
  const patch = structuredPatch("", "", text(theirs), text(mine), "", "", { context: 3, timeout: DIFF_TIMEOUT });
  return patch?.hunks.flatMap((hunk, index) => {
    const left: DiffLine[] = index > 0 ? [{ kind: "gap" }] : [];
    const right = [...left];
    const level = () => {
      while (left.length !== right.length) {
        (left.length < right.length ? left : right).push({ kind: "none" });
      }
    };
    let { oldStart, newStart } = hunk;
    for (const line of hunk.lines) {
      const same = line[0] === " ";
      if (same) {
        level();
      }
      if (line[0] !== "+") {
        left.push({ kind: same ? "same" : "theirs", number: oldStart++, text: line.slice(1) });
      }
      if (line[0] !== "-") {
        right.push({ kind: same ? "same" : "mine", number: newStart++, text: line.slice(1) });
      }
    }
    level();
    return left.map((line, row) => [line, right[row]]);
  });
}
