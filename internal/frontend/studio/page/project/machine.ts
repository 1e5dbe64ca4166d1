// Facts of the console and of the assembler that several panes need.
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../../web/page/pointer";

export const SCREEN = { width: SCREEN_WIDTH, height: SCREEN_HEIGHT };
export const FRAMES_A_SECOND = 60;

/** The side of one of the console's tiles, in pixels, and how many of them its memory holds. */
export const TILE_SIDE = 8;
export const CONSOLE_TILES = 512;

/** The assembler's limit on one picture. */
export const MOST_PICTURE_PIXELS = 4_000_000;
