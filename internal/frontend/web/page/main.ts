import { fromBase85 } from "./base85";
import type { Config, Engine, Listener } from "./engine";
import { showPanel } from "./panel";
import { Player } from "./player";
import { element } from "./view";

/** Go's wasm_exec.js declares this. */
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

const config: Config = JSON.parse(element("config").textContent);
let engine: Engine | null = null;
let player: Player | null = null;

async function runEngine(): Promise<never> {
  const unpacked = new Blob([fromBase85(config.engine)]).stream().pipeThrough(new DecompressionStream("gzip"));
  const go = new Go();
  const { instance } = await WebAssembly.instantiate(await new Response(unpacked).arrayBuffer(), go.importObject);
  // Translated cartridges work on the console in place.
  Object.assign(globalThis, { kockaMemory: instance.exports.mem });
  await go.run(instance);
  throw new Error("The console has crashed.");
}

Object.assign(globalThis, {
  kockaReady(methods: Engine): Listener {
    engine = methods;
    player = new Player(config, engine);
    return player;
  },

  // kocka is for tests, and for the browser's console.
  kocka: {
    frame: () => engine?.frame() ?? null,
    checksum: () => engine?.checksum() ?? null,
    word: (address: number) => engine?.word(Number(address)) ?? null,
    run: (frames: number) => player?.run(frames),
  },
});

runEngine().catch((error) => {
  player?.stop();
  engine = null;
  showPanel({
    title: "This browser cannot run the game",
    text: String(error),
    alarm: true,
    button: "Reload",
    act: () => location.reload(),
  });
});
