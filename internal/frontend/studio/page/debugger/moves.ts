import { effect, signal } from "@preact/signals";
import { focusGame, hasEnded, pause, run, status } from "../game/console";
import type { Command } from "../ui/commands";
import { icons } from "../ui/icons";
import { notifyFailure } from "../ui/overlays";
import { debuggerIcons } from "./icons";
import { stopProfiling } from "./profiling";
import { oneAtATime } from "./requests";
import { debug, type Pace } from "./service";
import { inspection, isRunning, isStopped, level, mainTab } from "./state";

/** It is set from the order for a move backward until the next stop. */
export const isGoingBack = signal(false);

effect(() => {
  if (status.value.state !== "running") {
    isGoingBack.value = false;
  }
});

function step(pace: Pace, backward: boolean): void {
  isGoingBack.value = backward;
  stopProfiling();
  mainTab.value = "source";
  debug.call("debug.step", { pace, backward, level: level.peek() }).catch(notifyFailure);
}

function playOn(): void {
  isGoingBack.value = false;
  stopProfiling();
  run();
  focusGame();
}

/** Returns the moves, each list from the shortest to the longest. */
export function moveCommands(): { backward: Command[]; play: Command; forward: Command[] } {
  const { state, reason } = status.value;
  const ended = hasEnded.value;
  const seen = inspection.value;
  const outermost = !seen || seen.level === seen.calls.length - 1;
  const move = (title: string, icon: string, keys: string, pace: Pace, backward: boolean): Command => ({
    title,
    icon,
    keys,
    disabled: !isStopped.value || (backward ? reason === "start" : ended) || (pace === "out" && outermost && !status.value.test),
    run: () => step(pace, backward),
  });
  return {
    backward: [
      move("Step back", debuggerIcons.backOver, "Alt+F10", "over", true),
      move("Step back into the last call", debuggerIcons.backInto, "Alt+F11", "into", true),
      move("Step back out of this call", debuggerIcons.backOut, "Alt+Shift+F11", "out", true),
      move("Run back to a breakpoint", debuggerIcons.rewind, "Alt+F5", "continue", true),
    ],
    play: isRunning.value
      ? { title: "Pause", icon: icons.pause, keys: "F5", run: pause }
      : { title: "Continue", icon: icons.play, keys: "F5", disabled: state === "empty" || ended, run: playOn },
    forward: [
      move("Step over", debuggerIcons.over, "F10", "over", false),
      move("Step into", debuggerIcons.into, "F11", "into", false),
      move("Step out", debuggerIcons.out, "Shift+F11", "out", false),
    ],
  };
}

/** The frame that the console is on its way to, or null. */
export const wantedFrame = signal<number | null>(null);

const travel = oneAtATime(async () => {
  const frame = wantedFrame.peek();
  if (frame !== null) {
    await debug.call("debug.goto", { frame }).catch(notifyFailure);
    wantedFrame.value = wantedFrame.peek() === frame ? null : wantedFrame.peek();
  }
});

/** Goes to the start of a frame. Past the last one, it goes to the end of the history. */
export function goToFrame(frame: number): void {
  stopProfiling();
  wantedFrame.value = Math.max(0, Math.round(frame));
  travel();
}
