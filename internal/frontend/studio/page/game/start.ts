import { effect, signal } from "@preact/signals";
import { FrameClock } from "../../../web/page/clock";
import { followProject } from "./build";
import { gameEngine, load, loadTwin, status, tell } from "./console";
import { Controls } from "./controls";
import { exposeGame } from "./hook";
import { PICTURE_BYTES, picture } from "./picture";
import { rehearseEdits } from "./rehearsal";
import { keepSaves } from "./saves";
import { playFrames } from "./speaker";

/** It is null until the console has told its default bindings. */
export const controls = signal<Controls | null>(null);

/** Builds the project and runs it, for as long as the page is open. */
export function startGame(): void {
  gameEngine.on("console.frame", ({ bytes = new Uint8Array(), build, same }) => {
    const soundSize = bytes.length - (same ? 0 : PICTURE_BYTES);
    picture.show(same ? null : bytes.subarray(soundSize), build);
    playFrames(new Int16Array(bytes.buffer, 0, soundSize / 2));
  });
  keepSaves();
  followProject({ load, loadTwin });
  tell(
    gameEngine.call("console.bindings", {}).then((bindings) => {
      controls.value = new Controls(bindings);
    }),
  );
  pace();
  rehearseEdits();
  exposeGame();
}

/** Asks the console for frames as they fall due, while it runs. A hidden page gets no refreshes, and so asks for none. */
function pace(): void {
  let refresh = 0;
  let clock = new FrameClock();
  let owed = 0;
  let asking = false;
  const ask = () => {
    if (owed > 0 && !asking) {
      const frames = owed;
      owed = 0;
      asking = true;
      gameEngine.call("console.play", { frames }).then(answered, answered);
    }
  };
  const answered = () => {
    asking = false;
    ask();
  };
  const tick = (now: number) => {
    refresh = requestAnimationFrame(tick);
    controls.peek()?.pollGamepads();
    owed = Math.min(owed + clock.due(now), FrameClock.MOST_DUE); // a slow machine slows the game, not the page
    ask();
  };
  effect(() => {
    const running = status.value.state === "running";
    if (running && !refresh) {
      clock = new FrameClock();
      refresh = requestAnimationFrame(tick);
    } else if (!running) {
      cancelAnimationFrame(refresh);
      refresh = 0;
      owed = 0;
    }
  });
}
