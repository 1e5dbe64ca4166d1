import type { Pane } from "../shell/pane";

export const debuggerPane: Pane = { Main: () => null, Side: () => null };
