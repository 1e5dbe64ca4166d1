import type { Pane } from "../shell/pane";

export const codePane: Pane = { Main: () => null, Side: () => null };
