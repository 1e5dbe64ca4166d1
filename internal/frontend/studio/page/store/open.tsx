import "./store.css";
import { render } from "preact";
import { project } from "../project/project";
import type { Command } from "../ui/commands";
import { icons } from "../ui/icons";
import { Empty } from "../ui/panels";
import { BrowserHome } from "./browser";
import { Chooser } from "./chooser";
import { draftsOf } from "./drafts";
import { FolderHome } from "./folder";
import { acceptDrops, importFiles } from "./import";
import { chosenProject, goToChooser } from "./links";
import { startSession } from "./session";
import { downloadDrafts } from "./zip";

/** Fills the project. Until it has, it shows the chooser in root, or what is in the way. */
export async function openProject(root: HTMLElement): Promise<void> {
  if (!isSecureContext) {
    throw new Error("A browser lets the studio keep your work only at an address that starts with https://, or on localhost.");
  }
  const { home } = await (await fetch("home.json")).json();
  const session = home === "folder" ? await folderSession(root) : await browserSession(root);
  await session.open((why) => {
    const actions: Command[] = session.kind === "browser" ? [{ title: "All projects", run: goToChooser }] : [];
    if (draftsOf(session.id).some((draft) => draft.bytes)) {
      actions.push({ title: "Download the unsaved files", icon: icons.download, run: () => downloadDrafts(draftsOf(session.id)) });
    }
    render(
      <Empty title="The project cannot be opened" icon={icons.warning} actions={actions}>
        {why}
      </Empty>,
      root,
    );
  });
  acceptDrops("Drop files to add them to the project", importFiles);
}

async function folderSession(root: HTMLElement) {
  const home = await FolderHome.open();
  if (home) {
    return startSession("folder", home.id, home);
  }
  addEventListener("hashchange", () => location.reload());
  render(
    <Empty title="Open the studio's link" icon={icons.warning}>
      Only you may see your files, so this page needs the whole link that <code>kocka studio</code> printed in the terminal, with the secret
      after its #. The secret is new each time that it starts.
    </Empty>,
    root,
  );
  return untilNavigation();
}

async function browserSession(root: HTMLElement) {
  const id = chosenProject();
  if (!id) {
    render(<Chooser />, root);
    return untilNavigation();
  }
  // Some browsers ask the user, so this waits until there is work to keep.
  const stopListening = project.onChange(({ origin }) => {
    if (origin !== "edit") {
      return;
    }
    stopListening();
    void navigator.storage.persist();
  });
  return startSession("browser", id, new BrowserHome(id));
}

function untilNavigation(): Promise<never> {
  return new Promise(() => {});
}
