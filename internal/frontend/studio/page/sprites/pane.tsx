import type { Pane } from "../shell/pane";

export const spritesPane: Pane = { Main: () => null, Side: () => null };
