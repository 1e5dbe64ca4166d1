import type { ComponentChildren } from "preact";
import { leaveTest, restart, status } from "../game/console";
import { focusGame, hasKeys } from "../game/focus";
import { Icon, icons } from "../ui/icons";
import { grouped, lineName } from "../ui/wording";
import { isGoingBack } from "./moves";
import { currentLine, inspection, showSource } from "./state";

interface Message {
  tone: "" | "notice" | "good" | "alarm";
  headline: string;
  details?: ComponentChildren;
}

/** Leaves out what the marked line shows. */
function failureOf(explanation: string): string {
  return explanation.replace(/^.*\n(.*: expect failed\n.*\n)?/, "").replace(/^ {2}/gm, "");
}

function message(): Message {
  const { state, reason, explanation, frame, test } = status.value;
  const seen = inspection.value;
  if (state === "empty") {
    return { tone: "", headline: "There is no game yet.", details: "It starts as soon as the project builds." };
  }
  if (state === "running") {
    if (isGoingBack.value) {
      return { tone: "", headline: "Going back through the history…", details: "Pause stops here." };
    }
    if (test) {
      return { tone: "", headline: "The test is running." };
    }
    return seen?.inPast
      ? { tone: "", headline: "Replaying the history.", details: "Press one of the game's buttons to take over from here." }
      : { tone: "", headline: "The game is running.", details: "To stop it at a line, click to the left of that line's number." };
  }
  const when = `in frame ${grouped(frame)}`;
  switch (reason) {
    case "faulted":
      return {
        tone: "alarm",
        headline: `The ${test ? "test" : "game"} has crashed: ${explanation.replace(/^[^:]*: /, "")}`,
        details: "Point at a name to see its value, or step back to see how it came to this.",
      };
    case "testFailed":
      return { tone: "alarm", headline: "The test has failed.", details: <pre>{failureOf(explanation)}</pre> };
    case "testPassed":
      return { tone: "good", headline: "The test has passed.", details: "You can step back through it." };
    case "halted":
      return { tone: "notice", headline: explanation };
    case "start":
      return { tone: "notice", headline: "This is the start of the history.", details: frame > 0 && "It starts anew at each edit." };
    case "point":
    case "brk": {
      const why = explanation.replace(/^(Break|Watch)point \d+( is reached\.\n?|: )/gm, "").replaceAll("->", "to");
      const what = /^Watchpoint/.test(explanation) ? "by a change" : "at a breakpoint";
      return {
        tone: "notice",
        headline: `Stopped ${what}, ${when}.`,
        details: reason === "point" && why ? why : "The marked line runs next.",
      };
    }
    default: {
      const returned = seen?.returned.length ? `The call returned ${seen.returned.join(", ")}.` : "";
      const inside = seen && seen.level > 0 ? "The marked line is under way." : "The marked line runs next.";
      return { tone: "notice", headline: `Paused ${seen?.inPast ? "in the past, " : ""}${when}.`, details: returned || inside };
    }
  }
}

/** Says in words where the console stands, and why. */
export function Banner() {
  const { tone, headline, details } = message();
  const { test, state, reason } = status.value;
  const line = currentLine.value;
  return (
    <>
      {test && (
        <div class="debug-banner" data-tone="test">
          <span class="grow clip">
            You are debugging the test <b>{test}</b>. The game waits.
          </span>
          <button type="button" onClick={() => leaveTest()}>
            Back to the game
          </button>
        </div>
      )}
      <div class="debug-banner" data-tone={tone}>
        {tone === "alarm" && <Icon path={icons.warning} />}
        <div class="grow scroll" role="status">
          <b>{headline}</b> {details}
        </div>
        {line && (
          <button type="button" class="debug-plain debug-link" title="Show the line" onClick={() => showSource(line)}>
            {lineName(line)}
          </button>
        )}
        {!test && state === "running" && !hasKeys.value && !isGoingBack.value && (
          <button type="button" title="Give the game the keys (F6)" onClick={focusGame}>
            Play it
          </button>
        )}
        {!test && (reason === "faulted" || reason === "halted") && (
          <button type="button" onClick={() => restart()}>
            Start again
          </button>
        )}
      </div>
    </>
  );
}
