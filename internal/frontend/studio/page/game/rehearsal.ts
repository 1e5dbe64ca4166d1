import { effect } from "@preact/signals";
import { Engine } from "../engine/engine";
import { MAIN_FILE } from "../project/paths";
import { type Bytes, project } from "../project/project";
import type { BuildMethods } from "./build";
import { progress } from "./console";
import type { ConsoleMethods } from "./protocol";

/** The game has had this many frames to itself by then. */
const START_FRAME = 20;
const MOST_EDITS = 8;
const MOST_TIME = 2500;

/**
 * Makes a few edits to a copy of the game, in a worker that is then thrown away. A browser optimizes WebAssembly
 * only as it runs, for all workers at once, so the author's first edits would otherwise take three times as long as the rest.
 */
export function rehearseEdits(): void {
  const stage = new Engine<BuildMethods & ConsoleMethods & { "files.put"(file: { path: string; bytes: Bytes }): unknown }>("rehearsal");
  const end = () => {
    unwatch();
    unfollow();
    stage.stop();
  };
  const rehearse = async () => {
    const main = project.peek(MAIN_FILE) ?? [];
    setTimeout(end, MOST_TIME);
    for (let build = 1; build <= MOST_EDITS; build++) {
      const edit = new TextEncoder().encode(`\ndata _rehearsal: word = ${build}`);
      await stage.call("files.put", { path: MAIN_FILE, bytes: Uint8Array.from([...main, ...edit]) });
      const { bytes = new Uint8Array() } = await stage.call("build.run", {});
      await stage.call("console.load", { build, bytes });
      const twin = await stage.call("build.twin", {});
      await stage.call("console.loadTwin", { build, bytes: twin.bytes ?? bytes });
      await stage.call("console.play", { frames: 2 });
    }
  };
  const unfollow = project.onChange(end); // a real edit does the same, and needs the processor
  const unwatch = effect(() => {
    if (progress.value.frame >= START_FRAME) {
      unwatch();
      rehearse().then(end, end);
    }
  });
}
