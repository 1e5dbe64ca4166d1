import type { Pane } from "../shell/pane";

export const soundPane: Pane = { Main: () => null, Side: () => null };
