import type { Pane } from "../shell/pane";

export const mapsPane: Pane = { Main: () => null, Side: () => null };
