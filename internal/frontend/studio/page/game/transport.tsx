import { signal, useComputed } from "@preact/signals";
import { Gap, ToolButton, ToolButtons, Toolbar } from "../ui/buttons";
import { type Command, useCommands } from "../ui/commands";
import { icons } from "../ui/icons";
import { IconMenu } from "../ui/menu";
import { confirm, notify, showDialog } from "../ui/overlays";
import { grouped } from "../ui/wording";
import { crashed, hasEnded, pause, pickingOnce, pixelHandler, progress, restart, run, status, stepFrame } from "./console";
import { focusGame, hasKeys, leaveGame } from "./focus";
import { KeyList } from "./keys";
import { muted, speaker } from "./speaker";

const drawn = {
  frame: "M3 3.2v9.6L10 8zM13 3v10",
  restart: "M2.8 6.2A5.5 5.5 0 1 1 2.6 9.2M2.5 2.5v4h4",
  shrink: "M13.5 6.5h-4v-4M9.5 6.5l4-4M2.5 9.5h4v4M6.5 9.5l-4 4",
  pick: "M12.5 8a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0M8 1v4.5M8 10.5V15M1 8h4.5M10.5 8H15",
};

export const RESTART_KEYS = "Mod+Enter";

/** The meter changes this often, in frames, so that it can be read. */
const METER_FRAMES = 10;

const fullScreen = signal(false);
document.addEventListener("fullscreenchange", () => {
  fullScreen.value = document.fullscreenElement !== null;
});

/** Is the bar under the picture. */
export function Transport() {
  const { state, test } = status.value;
  const empty = state === "empty";
  const moves: Command[] = [
    state === "running"
      ? { title: "Pause", icon: icons.pause, keys: "F8", run: pause }
      : { title: "Run", icon: icons.play, keys: "F8", run, disabled: empty || hasEnded.value },
    { title: "One frame", icon: drawn.frame, keys: "F7", run: stepFrame, disabled: empty || hasEnded.value },
    {
      title: test ? "Restart the test" : "Restart",
      icon: drawn.restart,
      keys: RESTART_KEYS,
      run: restart,
      disabled: empty && !crashed.value,
    },
  ];
  const pick: Command = {
    title: "Find the line that drew a pixel",
    icon: drawn.pick,
    run: togglePicking,
    pressed: pickingOnce.value,
    disabled: empty,
  };
  const view: Command[] = [
    { title: "Mute", icon: muted.value ? icons.muted : icons.sound, run: () => speaker.toggleMute(), pressed: muted.value },
    {
      title: fullScreen.value ? "Leave full screen" : "Full screen",
      icon: fullScreen.value ? drawn.shrink : icons.enlarge,
      run: toggleFullScreen,
    },
  ];
  const more: Command[] = [
    { title: "The game's keys", icon: icons.keyboard, run: () => showDialog("The game's keys", KeyList) },
    { title: "Clear the game's save…", icon: icons.trash, run: clearSave, disabled: empty },
  ];
  useCommands("Game", [
    ...moves,
    { title: "Give the keys to the game, or take them back", keys: "F6", run: hasKeys.value ? leaveGame : focusGame },
    { title: "Leave the game", keys: "Escape", run: pickingOnce.value ? togglePicking : undefined },
  ]);
  return (
    <Toolbar label="Game">
      <ToolButtons commands={moves} />
      {pixelHandler.value && <ToolButton command={pick} />}
      <Gap />
      <Readout />
      <ToolButtons commands={view} />
      <IconMenu label="More for the game" items={more} />
    </Toolbar>
  );
}

/** While the game runs, the meter shows the most expensive of the last few frames. */
const metered = signal({ frame: 0, cycles: 0, budget: 1 });
let peak = 0;
progress.subscribe(({ frame, cycles, budget }) => {
  peak = Math.max(peak, cycles);
  if (status.peek().state !== "running" || Math.abs(frame - metered.peek().frame) >= METER_FRAMES) {
    metered.value = { frame, cycles: peak, budget };
    peak = 0;
  }
});

function Readout() {
  const frame = useComputed(() => (status.value.state === "running" ? metered : progress).value.frame);
  const { cycles, budget } = metered.value;
  const share = Math.min(1, cycles / budget);
  const title = `A frame has ${grouped(budget)} cycles, and this one used ${grouped(cycles)}.`;
  return (
    <div class="game-readout">
      <span>
        Frame <b class="game-frame">{frame}</b>
      </span>
      <span class="game-cycles" title={title} data-load={share >= 1 ? "full" : share > 0.8 ? "high" : "low"}>
        <span class="game-meter">
          <span style={{ scale: `${Math.max(share, cycles > 0 ? 0.02 : 0)} 1` }} />
        </span>
        <b>{share > 0 && share < 0.01 ? "<1" : Math.round(100 * share)}%</b>
      </span>
    </div>
  );
}

function togglePicking(): void {
  pickingOnce.value = !pickingOnce.peek();
}

function toggleFullScreen(): void {
  const view = document.querySelector(".game-view") as HTMLElement;
  const change = document.fullscreenElement ? document.exitFullscreen() : view.requestFullscreen().then(focusGame);
  change.catch(() => notify("The browser does not allow full screen here."));
}

async function clearSave(): Promise<void> {
  const text = "The game starts again with its save variables empty, as it does for a new player. Your files are not affected.";
  if (await confirm({ title: "Clear the game's save?", text, action: "Clear", danger: true })) {
    await restart({ clearSave: true });
  }
}
