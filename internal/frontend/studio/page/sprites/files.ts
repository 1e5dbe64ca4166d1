// The project's pictures as sheets.

import { type Signal, signal } from "@preact/signals";
import { tools } from "../engine/engine";
import { historyOf } from "../project/document";
import { type Bytes, project } from "../project/project";
import { encodeSheet } from "./png";
import type { Sheet } from "./sheet";

/** It has neither field while the engine is reading the file. */
interface Reading {
  sheet?: Sheet;
  error?: string;
}

const pictures = tools.as<{ "pictures.decode"(file: { bytes: Bytes }): Omit<Sheet, "pixels"> & { bytes: Bytes } }>();

const readings = new WeakMap<Bytes, Signal<Reading>>();

/** The versions that were written last, which undo gets back without waiting. Older ones are decoded again. */
const recent: { bytes: Bytes; pixels: number }[] = [];
const MOST_RECENT_PIXELS = 32 << 20;
let recentPixels = 0;

/** Reads a PNG of any kind, as the assembler does. */
export async function decodeSheet(file: Bytes): Promise<Sheet> {
  const { bytes: pixels, ...rest } = await pictures.call("pictures.decode", { bytes: file });
  return { ...rest, pixels };
}

function startReading(bytes: Bytes): Signal<Reading> {
  const reading = signal<Reading>({});
  readings.set(bytes, reading);
  decodeSheet(bytes).then(
    (sheet) => {
      reading.value = { sheet };
    },
    (error: Error) => {
      reading.value = { error: error.message };
    },
  );
  return reading;
}

/** A component or an effect that calls it runs again when the file has been read, and when it changes. */
export function readingOf(path: string): Reading {
  const bytes = project.read(project.stored(path));
  return bytes ? (readings.get(bytes) ?? startReading(bytes)).value : {};
}

export const sheetAt = (path: string): Sheet | undefined => readingOf(path).sheet;

/** Writes a picture as a step of its history. */
export function writeSheet(path: string, sheet: Sheet, gesture?: unknown): void {
  const bytes = encodeSheet(sheet);
  readings.set(bytes, signal({ sheet: { ...sheet, trueColour: false } }));
  recent.push({ bytes, pixels: sheet.pixels.length });
  recentPixels += sheet.pixels.length;
  while (recentPixels > MOST_RECENT_PIXELS) {
    const [oldest] = recent.splice(0, 1);
    readings.delete(oldest.bytes);
    recentPixels -= oldest.pixels;
  }
  historyOf(path).write(bytes, gesture);
}
