// What localStorage has of each project. docs/formats.md describes the values.

import { storage } from "../../../web/page/storage";
import { STORAGE_PREFIX } from "../ui/remembered";

type Kind = "secret" | "save" | "breakpoints" | "watches" | "draft/";

const prefixOf = (project: string) => `${STORAGE_PREFIX}project/${project}/`;

export function keyOf(project: string, kind: Kind): string {
  return prefixOf(project) + kind;
}

export function forgetProject(project: string): void {
  for (const key of storage.namesUnder(prefixOf(project))) {
    storage.remove(key);
  }
}
