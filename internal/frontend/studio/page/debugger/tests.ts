import { debugTest as runTest } from "../game/console";
import { activePane } from "../shell/navigation";
import { mainTab } from "./state";

/** Runs a test in the Debugger pane, up to a breakpoint or its end. The file is the source that is built for it. */
export function debugTest(name: string, file?: string): void {
  activePane.value = "debugger";
  mainTab.value = "source";
  runTest(name, file);
}
