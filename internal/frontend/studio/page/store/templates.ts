// The page's end of service/templates.

import { type None, tools } from "../engine/engine";
import type { Bytes } from "../project/project";
import type { Files, Skipped } from "./home";

export interface Template {
  id: string;
  title: string;
  about: string;
  /** It differs when the files do. */
  revision: string;
}

/** Files, one after another in bytes. */
export interface Bundle {
  files: { path: string; size: number }[];
  bytes?: Bytes;
}

export interface Methods {
  "templates.list"(params: None): { new: Template[]; builtIn: Template[] };
  "templates.files"(params: { id: string; name: string }): Bundle;
  "templates.picture"(params: Bundle): { png: string };
  "templates.unzip"(params: { bytes: Bytes; whole: boolean }): Bundle & { skipped: Skipped[] };
}

export const templates = tools.as<Methods>();

export function unbundle({ files, bytes = new Uint8Array() }: Bundle): Files {
  let end = 0;
  return new Map(
    files.map(({ path, size }) => {
      end += size;
      return [path, bytes.slice(end - size, end)];
    }),
  );
}

export async function bundle(files: Files): Promise<Bundle> {
  const bytes = new Uint8Array(await new Blob([...files.values()]).arrayBuffer());
  return { files: Array.from(files, ([path, { length }]) => ({ path, size: length })), bytes };
}
