// What the top bar shows of the project and its saving.

import { useEffect } from "preact/hooks";
import { project } from "../project/project";
import { type Command, useCommands } from "../ui/commands";
import { Icon, icons } from "../ui/icons";
import { Menu, type MenuItem } from "../ui/menu";
import { confirm, notify, notifyFailure, showDialog } from "../ui/overlays";
import { counted, listOf } from "../ui/wording";
import { createProject } from "./browser";
import { askToRename } from "./chooser";
import { showConflicts } from "./conflict";
import { chooseFiles, Reasons } from "./import";
import { goToChooser, linkTo } from "./links";
import type { SaveState } from "./saver";
import { session } from "./session";
import { exportZip, projectFiles } from "./zip";

const saveIcon = "M2.5 2.5h9l2 2v9h-11zM5 2.5V6h5V2.5M5 13.5V9h6v4.5";

const save: Command = { title: "Save now", icon: saveIcon, keys: "Mod+S", run: () => session.save() };
const zip: Command = { title: "Download as a zip", icon: icons.download, run: exportZip };

export function ProjectMenu() {
  useCommands("Project", [save]);
  const name = project.name.value;
  const rename = async () => {
    await askToRename(session.id, name);
    await session.save();
  };
  const duplicate = async () => location.assign(linkTo(await createProject(`${name} copy`, projectFiles())));
  const items: MenuItem[] = [save, { title: "Add files…", icon: icons.upload, run: () => chooseFiles() }, zip];
  if (session.kind === "browser") {
    items.push(
      "-",
      { title: "Rename…", icon: icons.pencil, run: () => rename().catch(notifyFailure) },
      { title: "Duplicate", icon: icons.copy, run: () => session.save().then(duplicate).catch(notifyFailure) },
      { title: "All projects", icon: icons.left, run: () => session.save().then(goToChooser) },
    );
  }
  return (
    <div class="project-menu">
      <Menu label="Project" items={items}>
        <strong class="clip">{name}</strong>
      </Menu>
    </div>
  );
}

interface Summary {
  state: "saved" | "saving" | "warning" | "failed" | "conflict";
  title: string;
  why?: string;
}

function summarise({ unsaved, conflicts, unreachable, failures, skipped }: SaveState): Summary {
  const why = unreachable ?? failures.find(({ path }) => unsaved.includes(path))?.why;
  if (why && unsaved.length > 0) {
    return { state: "failed", title: "Not saved", why };
  }
  if (conflicts.length > 0) {
    return { state: "conflict", title: "Not saved", why: `Choose a version of ${listOf(conflicts.map(({ path }) => path))}.` };
  }
  if (unsaved.length > 0 || project.unwritten.value > 0) {
    return { state: "saving", title: "Saving…" };
  }
  if (why) {
    return { state: "warning", title: session.kind === "folder" ? "Not connected" : "Not stored", why };
  }
  const missing = failures.length + skipped.length;
  return missing > 0
    ? { state: "warning", title: "Saved", why: `${counted(missing, "file")} left out` }
    : { state: "saved", title: "Saved" };
}

const statusIcons = { saved: icons.check, saving: icons.more, warning: icons.warning, failed: icons.warning, conflict: icons.warning };

export function StoreStatus() {
  const { conflicts, skipped } = session.state.value;
  const { state, title, why } = summarise(session.state.value);
  const details = { title: "Details", run: showDetails };

  useEffect(() => {
    if (state === "failed") {
      notify(`Your changes are not saved. ${why}`, { action: details });
    }
  }, [state === "failed"]);
  useEffect(() => {
    if (skipped.length > 0) {
      notify(`The studio leaves out ${listOf(skipped.map(({ path }) => path))}.`, { action: details });
    }
  }, [skipped.map(({ path }) => path).join()]);
  useEffect(() => {
    if (conflicts.length > 0) {
      void showConflicts();
    }
  }, [conflicts.map(({ path }) => path).join()]);

  return (
    <button
      type="button"
      class="tool store-status"
      data-state={state}
      title={why}
      onClick={state === "conflict" ? showConflicts : showDetails}
    >
      <Icon path={statusIcons[state]} />
      {title}
      {why && <span class="clip faint">{why}</span>}
    </button>
  );
}

function showDetails(): void {
  void showDialog("Saving", Details);
}

async function askToDiscard(paths: string[]): Promise<void> {
  const text = `Your changes to ${listOf(paths)} cannot be saved. Discarding them goes back to what was last saved.`;
  if (await confirm({ title: "Discard the changes?", text, action: "Discard", danger: true })) {
    for (const path of paths) {
      session.saver.discard(path);
    }
    await session.save();
  }
}

function Details({ close }: { close(): void }) {
  const { unsaved, atRisk, unreachable, failures, skipped } = session.state.value;
  const kept = unsaved.filter((path) => !atRisk.includes(path));
  const refused = unreachable ? [] : failures.map(({ path }) => path).filter((path) => unsaved.includes(path));
  const troubled = unreachable !== undefined || failures.length > 0;
  return (
    <>
      {unreachable && <p class="alarm">{unreachable}</p>}
      {failures.length > 0 && <Reasons files={failures} />}
      {atRisk.length > 0 && (
        <p class="alarm">
          Only this tab has your changes to {listOf(atRisk)}, as the browser has no room for them. Download the project before you close it.
        </p>
      )}
      {kept.length > 0 && <p>This browser keeps your changes to {listOf(kept)} until they are saved, even if you close the tab.</p>}
      {troubled && <p class="faint">The studio keeps trying.</p>}
      {!troubled && unsaved.length === 0 && (
        <p>
          {session.kind === "folder"
            ? `Everything is saved in the folder ${project.name.value}. Changes are saved as you make them, and the studio follows what other programs do there.`
            : "Everything is saved in this browser, and nowhere else. Clearing its site data, or closing a private window, deletes your projects, so download a zip now and then."}
        </p>
      )}
      {skipped.length > 0 && <p>These are in the folder, but the studio leaves them out:</p>}
      {skipped.length > 0 && <Reasons files={skipped} />}
      <div class="dialog-buttons">
        {refused.length > 0 && (
          <button type="button" onClick={() => askToDiscard(refused)}>
            Discard…
          </button>
        )}
        <button type="button" onClick={exportZip}>
          <Icon path={icons.download} />
          {zip.title}
        </button>
        <button type="submit" class="primary" onClick={() => close()}>
          OK
        </button>
      </div>
    </>
  );
}
