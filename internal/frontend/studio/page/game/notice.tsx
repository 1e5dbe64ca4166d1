import { useComputed, useSignalEffect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { LIBRARY_FOLDER, MAIN_FILE, type Place } from "../project/paths";
import { project } from "../project/project";
import { activePane, reveal } from "../shell/navigation";
import { keyLabels } from "../ui/commands";
import { Icon, icons } from "../ui/icons";
import { build } from "./build";
import { clickPicks, leaveTest, news, pickingOnce, progress, restart, status } from "./console";
import { hasKeys } from "./focus";
import { keyOf } from "./keys";
import { RESTART_KEYS } from "./transport";

/** For how many milliseconds the news of a restart stays. */
const NEWS_TIME = 12_000;

/** Is the line under the picture. It is always there, so that nothing moves while the user types. */
export function Notice() {
  useSignalEffect(() => {
    const timer = news.value && setTimeout(() => (news.value = ""), NEWS_TIME);
    return () => clearTimeout(timer);
  });
  return (
    <div class="game-notice" role="status">
      <Message />
      {status.value.test && activePane.value !== "debugger" && (
        <button type="button" class="game-leave" onClick={leaveTest}>
          Back to the game
        </button>
      )}
    </div>
  );
}

function Message() {
  const { state, reason, explanation, place, test, outdated } = status.value;
  const errors = build.value.diagnostics.filter(({ severity }) => severity === "error");
  const debug = () => reveal(place ?? { path: MAIN_FILE }, "debugger");
  if (pickingOnce.value) {
    return (
      <Hint>
        Click a pixel to find the line that drew it. <kbd>Esc</kbd> cancels.
      </Hint>
    );
  }
  if (errors.length > 0 && (state !== "empty" || project.paths.value.includes(MAIN_FILE))) {
    const [first] = errors;
    const text = project.paths.value.includes(MAIN_FILE)
      ? `${where(first.place)}${first.message}`
      : `There is no ${MAIN_FILE} to start from.`;
    const hint = state === "empty" ? "" : "The game is still the last good build.";
    return <Link key="error" kind="error" text={text} hint={hint} count={errors.length} open={() => reveal(first.place)} />;
  }
  if (reason === "faulted") {
    return (
      <Link
        kind="fault"
        text={`${where(place)}${explanation.replace("Stopped by a fault: ", "")}`}
        hint="Open it in the Debugger."
        open={debug}
      />
    );
  }
  if (reason === "testFailed") {
    return <Link kind="fault" text={`The test has failed: ${test}`} hint={explanation} open={debug} />;
  }
  if (news.value) {
    return (
      <Hint title={news.value} kind="news">
        {news.value}
      </Hint>
    );
  }
  if (reason === "point" || reason === "brk") {
    return (
      <Link kind="stop" text={`${where(place)}stopped at a ${reason === "brk" ? "brk" : "breakpoint"}`} hint={explanation} open={debug} />
    );
  }
  if (test) {
    return (
      <Hint title={test}>
        {reason === "testPassed" ? "The test has passed" : "Test"}: {test}
      </Hint>
    );
  }
  if (reason === "halted") {
    return (
      <Hint>
        {explanation} <kbd>{restartKeys()}</kbd> runs it again.
      </Hint>
    );
  }
  if (outdated) {
    return <Outdated place={outdated} />;
  }
  return state === "empty" ? <Hint /> : <KeysHint running={state === "running"} />;
}

function Outdated({ place }: { place: Place }) {
  const hint = "It has changed since it ran. Restart the game to run it again.";
  return (
    <>
      <Link kind="outdated" text={`${where(place)}this runs only at the start`} hint={hint} open={() => reveal(place)} />
      <button type="button" class="game-leave primary" title={restartKeys()} onClick={() => restart()}>
        Restart now
      </button>
    </>
  );
}

function restartKeys(): string {
  return keyLabels({ title: "Restart", keys: RESTART_KEYS })[0];
}

function KeysHint({ running }: { running: boolean }) {
  const inPast = useComputed(() => progress.value.frame < progress.value.last).value;
  const stuck = useComputed(() => progress.value.stuck).value;
  if (!running) {
    return (
      <Hint>
        Paused{inPast && " in the past"}. <kbd>F8</kbd> runs, and <kbd>F7</kbd> plays one frame.
      </Hint>
    );
  }
  if (stuck) {
    return <Hint kind="news">A frame is taking over a second. A loop may need end_frame().</Hint>;
  }
  if (inPast) {
    return <Hint kind="news">Replaying the history. {hasKeys.value ? "Press" : "Press F6, and then"} a button to take over.</Hint>;
  }
  if (hasKeys.value) {
    return (
      <Hint kind="keys">
        The game has the keys. <kbd>{keyOf("A")}</kbd> is button A, and <kbd>{keyOf("B")}</kbd> is B. <kbd>Esc</kbd> gives them back.
      </Hint>
    );
  }
  if (clickPicks.value) {
    return (
      <Hint>
        Click a pixel to find the line that drew it. To play, press <kbd>F6</kbd>.
      </Hint>
    );
  }
  return (
    <Hint>
      To play, click the game or press <kbd>F6</kbd>.
    </Hint>
  );
}

function Hint({ kind, title, children }: { kind?: "news" | "keys"; title?: string; children?: ComponentChildren }) {
  return (
    <span class="game-hint clip" data-kind={kind} title={title}>
      {children}
    </span>
  );
}

function Link(props: { kind: "error" | "fault" | "stop" | "outdated"; text: string; hint: string; count?: number; open(): void }) {
  const { kind, text, hint, count = 1, open } = props;
  const follow = () => (document.fullscreenElement ? document.exitFullscreen().then(open) : open());
  return (
    <button type="button" class="game-link" data-kind={kind} title={`${text}\n${hint}`.trim()} onClick={follow}>
      <Icon path={kind === "fault" || kind === "stop" ? icons.bug : icons.warning} />
      <span class="clip">{text}</span>
      {count > 1 && <span class="badge">{count}</span>}
    </button>
  );
}

function where(place: Place | undefined): string {
  return place ? `${place.path.replace(LIBRARY_FOLDER, "")}${place.line ? `:${place.line}` : ""}: ` : "";
}
