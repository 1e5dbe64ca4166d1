import { build, building, timings } from "./build";
import { gameEngine, progress, status } from "./console";
import { picture } from "./picture";

/** Makes kocka.game, which is for tests, the benchmarks and the browser's console. */
export function exposeGame(): void {
  const evaluate = (expression: string) => gameEngine.call("console.value", { expression });
  const game = {
    frame: () => progress.peek().frame,
    /** The number of the last good build whose picture has been drawn. */
    builds: () => picture.build,
    state: () => status.peek().state,
    reason: () => status.peek().reason,
    failed: () => build.peek().failed,
    settled: () => !building.peek() && picture.build === timings.build,
    value: async (expression: string) => (await evaluate(expression)).text,
    number: async (expression: string) => (await evaluate(expression)).number,
    pixel: (x: number, y: number) => picture.pixel(x, y),
    timings: () => ({ ...timings, shown: picture.buildShownAt }),
  };
  const { kocka } = globalThis as { kocka?: object };
  Object.assign(globalThis, { kocka: Object.assign(kocka ?? {}, { game }) });
}
