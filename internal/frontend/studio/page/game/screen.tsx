import { useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Pointer, SCREEN_HEIGHT, SCREEN_WIDTH } from "../../../web/page/pointer";
import { MAIN_FILE } from "../project/paths";
import { project } from "../project/project";
import { Empty } from "../ui/panels";
import { build } from "./build";
import { clickPicks, crashed, overlay, pickingOnce, pixelHandler, restart, status } from "./console";
import { hasKeys, leaveGame, tookFocus } from "./focus";
import { picture } from "./picture";
import { controls } from "./start";

/** Is the picture, which takes the keys while it has the focus. */
export function Screen() {
  const room = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const pointer = useRef<Pointer>(null);
  useLayoutEffect(() => {
    const [stage, shown] = [room.current as HTMLElement, canvas.current as HTMLCanvasElement];
    pointer.current = new Pointer({ setPointer: (x, y, buttons) => controls.peek()?.setPointer(x, y, buttons) }, stage, shown);
    return picture.attach(shown, stage);
  }, []);
  useSignalEffect(() => {
    const enabled = status.value.pointer && !clickPicks.value;
    pointer.current?.enable(enabled);
  });

  const pixelAt = (event: PointerEvent): [x: number, y: number] | null => {
    const box = (canvas.current as HTMLCanvasElement).getBoundingClientRect();
    const [x, y] = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
    return x >= 0 && x < 1 && y >= 0 && y < 1 ? [Math.floor(x * SCREEN_WIDTH), Math.floor(y * SCREEN_HEIGHT)] : null;
  };
  const press = (event: PointerEvent) => {
    const pixel = pixelAt(event);
    if (!clickPicks.peek() && !event.altKey) {
      room.current?.focus();
    } else if (pixel && event.button === 0) {
      event.preventDefault();
      event.stopImmediatePropagation();
      pickingOnce.value = false;
      pixelHandler.peek()?.(...pixel);
    }
  };
  const blur = () => {
    hasKeys.value = false;
    controls.peek()?.releaseKeys();
  };
  return (
    <div
      ref={room}
      class={clickPicks.value ? "game-screen picking" : "game-screen"}
      role="application"
      aria-label="The game"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the game is played with the keys
      tabIndex={0}
      onFocus={tookFocus}
      onBlur={blur}
      onKeyDown={keyDown}
      onKeyUp={(event) => controls.peek()?.keyUp(event)}
      onPointerDownCapture={press}
    >
      <div class="game-picture">
        <canvas ref={canvas} />
        <div class="game-overlay">{overlay.value}</div>
      </div>
      <NoGame />
    </div>
  );
}

function keyDown(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey || /^(F\d+|Tab)$/.test(event.key) || event.target !== event.currentTarget) {
    return;
  }
  // No plain key is the pane's now, or a slip of the finger could edit something.
  event.preventDefault();
  if (event.key !== "Escape") {
    controls.peek()?.keyDown(event);
  } else if (pickingOnce.peek()) {
    pickingOnce.value = false;
  } else {
    leaveGame();
  }
}

function NoGame() {
  if (status.value.state !== "empty") {
    return null;
  }
  if (crashed.value) {
    return (
      <Empty title="The console has crashed" actions={[{ title: "Start it again", run: restart }]}>
        Your files are not affected.
      </Empty>
    );
  }
  if (!project.paths.value.includes(MAIN_FILE)) {
    return (
      <Empty title={`There is no ${MAIN_FILE}`}>
        A game starts from a file with that name. Make one in the Code pane, or rename yours.
      </Empty>
    );
  }
  return build.value.failed ? (
    <Empty title="The game does not build yet">It starts as soon as the errors are fixed.</Empty>
  ) : (
    <Empty>Building…</Empty>
  );
}
