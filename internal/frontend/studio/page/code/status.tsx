// The lines above and below the editor.

import { useComputed } from "@preact/signals";
import { lineEnd, type TextFile } from "../project/encoding";
import { addLoadingLines } from "../project/loading";
import { shown } from "../shell/navigation";
import { Icon, icons } from "../ui/icons";
import { confirm } from "../ui/overlays";
import { StatusLine } from "../ui/panels";
import { counted } from "../ui/wording";
import { activeBuffer, type Buffer, textFile } from "./buffers";
import { errorCount, inputs, problems, unusedSources } from "./findings";
import { behind, goBack } from "./navigate";
import { errorIcon } from "./problems";
import { isLibrary } from "./server";
import { sideTab } from "./side";
import { coverage, percentage } from "./testing";

/** Says so if editing the file on show cannot change the game. */
export function FileNotice() {
  const path = shown.code.value;
  if (isLibrary(path)) {
    return (
      <div class="file-notice">
        <span class="grow clip">This file is part of the built-in library, and cannot be edited.</span>
        {behind.value.length > 0 && (
          <button type="button" onClick={goBack}>
            Back
          </button>
        )}
      </div>
    );
  }
  if (!unusedSources.value.includes(path)) {
    return null;
  }
  return (
    <div class="file-notice">
      <span class="grow clip">The game does not include this file.</span>
      <button type="button" onClick={() => addLoadingLines({ includes: [path] })}>
        Include it
      </button>
    </div>
  );
}

async function saveAsUTF8(buffer: Buffer, file: TextFile): Promise<void> {
  const text = `${buffer.path} will be saved as UTF-8, with its letters as you see them now.`;
  if (await confirm({ title: "Change the encoding", text, action: "Save as UTF-8" })) {
    buffer.save({ ...(textFile(buffer.path) ?? file), encoding: "UTF-8", marked: false });
  }
}

export function Status() {
  const buffer = activeBuffer.value;
  const file = buffer && textFile(buffer.path);
  const state = buffer?.current.value;
  const head = state?.selection.main.head ?? 0;
  const line = state?.doc.lineAt(head);
  const warnings = useComputed(() => problems.value.length - errorCount.value).value;
  const here = problems.value.find(({ path, range }) => path === buffer?.path && range.start.line + 1 === line?.number);
  const covered = coverage.value?.files.filter(({ path }) => path === buffer?.path) ?? [];
  const counts = [errorCount.value && counted(errorCount.value, "error"), warnings && counted(warnings, "warning")]
    .filter(Boolean)
    .join(", ");
  const showProblems = () => (sideTab.value = "problems");
  return (
    <StatusLine>
      <button type="button" class={`status-button ${errorCount.value ? "error" : warnings ? "warning" : ""}`} onClick={showProblems}>
        <Icon path={errorCount.value ? errorIcon : warnings ? icons.warning : inputs.value ? icons.check : icons.more} />
        {counts || (inputs.value ? "No problems" : "Checking")}
      </button>
      <span class={`grow clip ${here?.severity ?? ""}`} title={here?.message}>
        {here?.message}
      </span>
      {covered.length > 0 && <span class={coverage.value?.run.stale.value ? "stale" : ""}>{percentage(covered)}% tested</span>}
      {line && (
        <span>
          Line {line.number}, column {head - line.from + 1}
        </span>
      )}
      {file && lineEnd(file) !== "\n" && <span>{lineEnd(file) === "\r" ? "CR" : "CRLF"}</span>}
      {file && file.encoding !== "UTF-8" && (
        <button type="button" class="status-button" title="Save as UTF-8" onClick={() => saveAsUTF8(buffer, file)}>
          {file.encoding}
        </button>
      )}
    </StatusLine>
  );
}
