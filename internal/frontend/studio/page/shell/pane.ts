import type { ComponentType } from "preact";

/** Pane is one of the studio's five. Only the active one is mounted. */
export interface Pane {
  /** Fills the left of the window. It is a flex column. */
  Main: ComponentType;
  /** Fills the room under the game. It is a flex column. */
  Side: ComponentType;
}
