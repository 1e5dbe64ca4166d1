// Zips are written by the page itself, so that work can be rescued when nothing more can be loaded. The engine reads them.

import { zipSync } from "fflate";
import { MOST_PROJECT_MIB } from "../project/limits";
import { type Bytes, project } from "../project/project";
import { download } from "../ui/download";
import { messageOf } from "../ui/wording";
import type { Files, Skipped } from "./home";
import { nameBeside } from "./names";
import type { Draft } from "./saver";
import { templates, unbundle } from "./templates";

/** The largest project, with room for the zip's own records. */
const LARGEST_ZIP_MIB = MOST_PROJECT_MIB + 32;

export function projectFiles(): Files {
  return new Map(project.paths.peek().map((path) => [path, project.peek(path) ?? new Uint8Array()]));
}

/** Downloads the project as the page has it, saved or not. */
export function exportZip(): void {
  downloadZip(project.name.peek(), projectFiles());
}

export function downloadZip(name: string, files: Files): void {
  const folder = name.replace(/[\\/:*?"<>|\p{Cc}]+/gu, "-").replace(/^[. ]+|[. ]+$/g, "") || "game";
  download(`${folder}.zip`, zipOf(`${folder}/`, files));
}

export function zipOf(folder: string, files: Files, level?: 0): Bytes {
  const entries = Object.fromEntries(Array.from(files, ([path, bytes]) => [folder + path, bytes]));
  return new Uint8Array(zipSync(entries, { level }));
}

export function downloadDrafts(drafts: Draft[]): void {
  const files: Files = new Map();
  const taken = (path: string) => files.has(path);
  for (const { path, bytes } of drafts) {
    if (bytes) {
      files.set(taken(path) ? nameBeside(path, "recovered", taken) : path, bytes);
    }
  }
  downloadZip("unsaved", files);
}

/** Unpacks a zip. One that is to be a whole project must have a main.kasm. */
export async function readZip(zip: File, whole: boolean): Promise<{ files: Files; skipped: Skipped[] }> {
  try {
    if (zip.size > LARGEST_ZIP_MIB << 20) {
      throw new Error(`it is larger than ${LARGEST_ZIP_MIB} MiB`);
    }
    const unpacked = await templates.call("templates.unzip", { bytes: new Uint8Array(await zip.arrayBuffer()), whole });
    return { files: unbundle(unpacked), skipped: unpacked.skipped };
  } catch (error) {
    throw new Error(`${zip.name} cannot be imported: ${messageOf(error)}`);
  }
}
