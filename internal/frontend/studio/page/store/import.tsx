// Brings files from the user's computer into the project.

import { batch } from "@preact/signals";
import { isHidden, MOST_FILE_MIB, MOST_FILES, MOST_PROJECT_MIB } from "../project/limits";
import { extensionOf } from "../project/paths";
import { type Bytes, project, sameBytes } from "../project/project";
import { reveal } from "../shell/navigation";
import { notify, notifyFailure, showDialog } from "../ui/overlays";
import { counted, listOf, messageOf } from "../ui/wording";
import type { Files, Skipped } from "./home";
import { nameBeside } from "./names";
import { projectFiles, readZip } from "./zip";

/** Adds files to a folder of the project, and returns their paths. It unpacks zips, and asks before it replaces anything. */
export async function importFiles(chosen: readonly File[], folder = ""): Promise<string[]> {
  const { files, skipped } = await readAll(chosen, folder.replace(/[^/]$/, "$&/"));
  const differs = (path: string) => project.peek(path) && !sameBytes(project.peek(path), files.get(path));
  const clashes = [...files.keys()].filter(differs);
  const answer = clashes.length > 0 ? await askToReplace(clashes) : "both";
  if (!answer) {
    return [];
  }

  const added: string[] = [];
  const taken = (path: string) => files.has(path) || project.peek(path) !== undefined;
  let room = (MOST_PROJECT_MIB << 20) - totalSize(projectFiles().values());
  batch(() => {
    for (const [wanted, bytes] of files) {
      const path = differs(wanted) && !(answer === "replace" && clashes.includes(wanted)) ? nameBeside(wanted, "new", taken) : wanted;
      const old = project.peek(path);
      const growth = bytes.length - (old?.length ?? 0);
      const why = growth > room ? `The project would be larger than ${MOST_PROJECT_MIB} MiB.` : old ? "" : project.refusePath(path);
      if (why) {
        skipped.push({ path, why });
      } else {
        project.write(path, bytes);
        added.push(path);
        room -= growth;
      }
    }
  });
  if (added.length > 0) {
    notify(`Added ${listOf(added)}.`, { action: { title: "Open", run: () => reveal({ path: added[0] }) } });
  }
  await showSkipped(skipped);
  return added;
}

function totalSize(files: Iterable<Bytes>): number {
  return [...files].reduce((size, { length }) => size + length, 0);
}

/** Lets the user choose files, and adds them. */
export async function chooseFiles(folder = ""): Promise<void> {
  await importFiles(await pickFiles({ multiple: true }), folder).catch(notifyFailure);
}

export function pickFiles(options: { multiple?: boolean; accept?: string }): Promise<File[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true, ...options });
  document.body.append(input);
  return new Promise((resolve) => {
    const done = () => {
      input.remove();
      resolve(Array.from(input.files ?? []));
    };
    input.addEventListener("change", done);
    input.addEventListener("cancel", done);
    input.click();
  });
}

/** Reads files for a folder. One that the project has already gets that one's spelling of its accents. */
export async function readAll(chosen: readonly File[], folder: string): Promise<{ files: Files; skipped: Skipped[] }> {
  const files: Files = new Map();
  const skipped: Skipped[] = [];
  const spellings = new Map(project.paths.peek().map((path) => [path.normalize(), path]));
  let size = 0;
  const add = (name: string, bytes: Bytes) => {
    size += bytes.length;
    if (size > MOST_PROJECT_MIB << 20) {
      throw new Error(`Nothing was added, as that is more than ${MOST_PROJECT_MIB} MiB.`);
    }
    files.set(spellings.get((folder + name).normalize()) ?? folder + name.normalize(), bytes);
  };
  for (const file of chosen) {
    if (isLooseZip(file)) {
      const zip = await readZip(file, false).catch(notifyFailure);
      for (const [path, bytes] of zip?.files ?? []) {
        add(path, bytes);
      }
      skipped.push(...(zip?.skipped ?? []));
    } else if (file.size > MOST_FILE_MIB << 20) {
      skipped.push({ path: file.name, why: `It is larger than ${MOST_FILE_MIB} MiB.` });
    } else {
      const content = await file.arrayBuffer().catch((error) => void skipped.push({ path: file.name, why: messageOf(error) }));
      if (content) {
        add(file.name, new Uint8Array(content));
      }
    }
  }
  return { files, skipped };
}

/** A zip inside a dropped folder is only one of its files. */
export function isLooseZip({ name }: File): boolean {
  return extensionOf(name) === ".zip" && !name.includes("/");
}

function askToReplace(paths: string[]) {
  return showDialog<"replace" | "both">(`Replace ${counted(paths.length, "file")}?`, ({ close }) => (
    <>
      <p>The project already has {listOf(paths)}, with other contents.</p>
      <div class="dialog-buttons">
        <button type="button" onClick={() => close()}>
          Cancel
        </button>
        <button type="button" onClick={() => close("both")}>
          Keep both
        </button>
        <button type="button" class="danger" onClick={() => close("replace")}>
          Replace
        </button>
      </div>
    </>
  ));
}

export function Reasons({ files }: { files: readonly Skipped[] }) {
  return (
    <ul class="store-files">
      {files.map(({ path, why }) => (
        <li key={path}>
          <code>{path}</code> <span class="faint">{why.replace(`${path}: `, "")}</span>
        </li>
      ))}
    </ul>
  );
}

export async function showSkipped(skipped: readonly Skipped[]): Promise<void> {
  if (skipped.length === 0) {
    return;
  }
  await showDialog(`Left out: ${counted(skipped.length, "file")}`, ({ close }) => (
    <>
      <Reasons files={skipped} />
      <div class="dialog-buttons">
        <button type="submit" class="primary" onClick={() => close()}>
          OK
        </button>
      </div>
    </>
  ));
}

/**
 * Takes the files that are dropped anywhere on the page, before the source editor could paste their text.
 * An element's data-drop-folder names the folder for those that are dropped on it.
 */
export function acceptDrops(hint: string, take: (files: File[], folder: string) => Promise<unknown>): void {
  const { dataset } = document.body;
  const takeOver = (type: "dragover" | "drop", handle: (transfer: DataTransfer, folder: string) => void) => {
    const listener = (event: DragEvent) => {
      if (event.dataTransfer?.types.includes("Files")) {
        event.preventDefault();
        event.stopPropagation();
        const target = event.target instanceof Element ? event.target.closest<HTMLElement>("[data-drop-folder]") : null;
        handle(event.dataTransfer, target?.dataset.dropFolder ?? "");
      }
    };
    addEventListener(type, listener, { capture: true });
  };
  takeOver("dragover", (_, folder) => {
    dataset.dropHint = folder ? `Drop files to add them to ${folder}` : hint;
  });
  addEventListener("dragleave", (event) => event.relatedTarget || delete dataset.dropHint);
  takeOver("drop", (transfer, folder) => {
    delete dataset.dropHint;
    droppedFiles(transfer)
      .then((files) => take(files, folder))
      .catch(notifyFailure);
  });
}

/** Returns what was dropped. The files of a folder have their paths as names. */
async function droppedFiles(transfer: DataTransfer): Promise<File[]> {
  const files: File[] = [];
  const walk = async (entry: FileSystemEntry): Promise<void> => {
    if (files.length > MOST_FILES) {
      throw new Error(`Nothing was added, as that is more than ${MOST_FILES} files.`);
    }
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      files.push(new File([file], entry.fullPath.slice(1)));
      return;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const some = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    for (let entries = await some(); entries.length > 0; entries = await some()) {
      for (const inner of entries.filter(({ name }) => !isHidden(name))) {
        await walk(inner);
      }
    }
  };
  // The transfer is empty once its event is over.
  const items = Array.from(transfer.items, (item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  for (const { entry, file } of items) {
    if (entry?.isDirectory) {
      await walk(entry);
    } else if (file) {
      files.push(file);
    }
  }
  return files;
}
