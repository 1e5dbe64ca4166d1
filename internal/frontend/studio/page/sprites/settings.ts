// What is chosen for every picture alike.

import { signal } from "@preact/signals";
import { remembered } from "../ui/remembered";

export type Tool = "pencil" | "eraser" | "fill" | "line" | "rectangle" | "ellipse" | "select" | "picker";

export const tool = signal<Tool>("pencil");
export const brushSize = signal(1);
export const filled = signal(false);
export const pixelGrid = remembered("sprites/pixelGrid", true);
export const cellGrid = remembered("sprites/cellGrid", true);
export const onionSkin = signal(false);

export const LARGEST_BRUSH = 16;
