import { remembered } from "../ui/remembered";

/** The tab on show under the game. A new user finds the tutorial there. */
export const sideTab = remembered<"problems" | "tests" | "output" | "search" | "manual">("code/side", "manual");
