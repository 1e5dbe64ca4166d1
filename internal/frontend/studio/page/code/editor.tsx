import "./editor.css";
import { setDiagnostics } from "@codemirror/lint";
import { EditorView } from "@codemirror/view";
import { effect, useComputed } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { LARGEST_TEXT } from "../project/encoding";
import { baseName, isSource, MAIN_FILE } from "../project/paths";
import { project } from "../project/project";
import { activePane, shown, wantedPlace } from "../shell/navigation";
import { useCommands } from "../ui/commands";
import { download } from "../ui/download";
import { icons } from "../ui/icons";
import { showContextMenu } from "../ui/menu";
import { notifyFailure } from "../ui/overlays";
import { Empty } from "../ui/panels";
import { grouped } from "../ui/wording";
import { activeBuffer, type Buffer, bufferOf, offsetOf, textFile } from "./buffers";
import { editingKeys, editorCommands } from "./commands";
import { followProject, problems, upToDate } from "./findings";
import { testMarks } from "./margin";
import { askedPlace } from "./navigate";
import { isLibrary, library, loadLibrary } from "./server";

/** Is the one editor of text. It shows `shown.code`, and fills a flex column. */
export function SourceEditor() {
  const path = shown.code.value;
  const isText = useComputed(() => textFile(shown.code.value) !== undefined).value;
  useEffect(followProject, []);
  useEffect(() => {
    if (isLibrary(path)) {
      loadLibrary().catch(notifyFailure);
    }
  }, [path]);
  const buffer = isText ? bufferOf(path) : undefined;
  return (
    <>
      <Shortcuts />
      {buffer ? <Text key={path} buffer={buffer} /> : <NoText path={path} />}
    </>
  );
}

function Shortcuts() {
  useCommands("Code", [...Object.values(editorCommands()), ...editingKeys]);
  return null;
}

function Text({ buffer }: { buffer: Buffer }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const hide = buffer.show(element.current as HTMLDivElement);
    activeBuffer.value = buffer;
    if (activePane.peek() === "code") {
      buffer.view?.focus();
    }
    const ends = [effect(() => moveToWantedPlace(buffer))];
    if (isSource(buffer.path)) {
      ends.push(effect(() => showProblems(buffer)));
      ends.push(effect(() => buffer.dispatch({ effects: testMarks(buffer.path, buffer.state) })));
    }
    return () => {
      for (const end of [...ends, hide]) {
        end();
      }
      activeBuffer.value = undefined;
    };
  }, [buffer]);
  const openMenu = (event: MouseEvent) => {
    const anchor = buffer.view?.posAtCoords(event);
    // With a selection, the browser's own menu has Cut and Copy.
    if (isSource(buffer.path) && anchor != null && buffer.state.selection.main.empty && !event.defaultPrevented && !event.shiftKey) {
      buffer.dispatch({ selection: { anchor } });
      const { definition, uses, rename, format, comment } = editorCommands();
      showContextMenu(event, [definition, uses, "-", rename, format, comment]);
    }
  };
  // biome-ignore lint/a11y/noStaticElementInteractions: the editor inside is the control
  return <div ref={element} class="source-editor" onContextMenu={openMenu} />;
}

function moveToWantedPlace(buffer: Buffer): void {
  const place = wantedPlace.value;
  const { view } = buffer;
  if (!view || place?.path !== buffer.path) {
    return;
  }
  wantedPlace.value = null;
  if (place.line) {
    const { doc } = buffer.state;
    const indent = Math.max(doc.line(Math.min(place.line, doc.lines)).text.search(/\S/), 0);
    const anchor = offsetOf(doc, { line: place.line - 1, character: place.column ? place.column - 1 : indent });
    const { top, bottom } = view.lineBlockAt(anchor);
    const { scrollTop, clientHeight } = view.scrollDOM;
    const inSight = top > scrollTop && bottom + 2 * view.defaultLineHeight < scrollTop + clientHeight;
    buffer.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: inSight ? "nearest" : "center" }) });
  }
  // A game that stops at a breakpoint must not have its held keys typed into the source.
  if (activePane.peek() === "code" || place === askedPlace.peek()) {
    view.focus();
  }
}

/** Until the next check, CodeMirror moves the last marks along with the edits. */
function showProblems(buffer: Buffer): void {
  if (upToDate.value) {
    const { doc } = buffer.state;
    const marks = problems.value
      .filter(({ path }) => path === buffer.path)
      .map(({ range, severity, message }) => ({ from: offsetOf(doc, range.start), to: offsetOf(doc, range.end), severity, message }));
    buffer.dispatch(setDiagnostics(buffer.state, marks));
  }
}

function NoText({ path }: { path: string }) {
  const bytes = project.read(path);
  if (isLibrary(path)) {
    return library.value ? <Empty title={baseName(path)}>This code is part of the compiler, and has no file to show.</Empty> : <Empty />;
  }
  if (!bytes) {
    const create = { title: `Create ${MAIN_FILE}`, run: () => project.write(MAIN_FILE, "func main\nend\n") };
    return (
      <Empty icon={icons.code} title={`The project has no ${path}`} actions={path === MAIN_FILE ? [create] : undefined}>
        {path === MAIN_FILE ? "A game starts from that file." : "It has been deleted or renamed."}
      </Empty>
    );
  }
  const why = bytes.length > LARGEST_TEXT ? `is larger than ${LARGEST_TEXT >> 20} MiB` : "is not text";
  return (
    <Empty title={baseName(path)} actions={[{ title: "Download", run: () => download(baseName(path), bytes) }]}>
      This file of {grouped(bytes.length)} bytes {why}, so the studio does not edit it. A game can load it with{" "}
      <code>asset name = file("{path}")</code>.
    </Empty>
  );
}
