import { debugTest as runTest } from "../game/console";
import { activePane } from "../shell/navigation";
import { mainTab } from "./state";

/** Runs a test in the Debugger pane, up to a breakpoint or its end. */
export function debugTest(name: string): void {
  activePane.value = "debugger";
  mainTab.value = "source";
  runTest(name);
}
