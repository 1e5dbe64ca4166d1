import { signal } from "@preact/signals";
import { Engine } from "../engine/engine";
import type { Place } from "../project/paths";
import { type Bytes, project } from "../project/project";
import { reveal } from "../shell/navigation";
import { exportZip } from "../store/zip";
import { toggle } from "../ui/commands";
import { download } from "../ui/download";
import { Icon, icons } from "../ui/icons";
import { Menu, type MenuItem } from "../ui/menu";
import { notify, notifyFailure } from "../ui/overlays";
import { remembered } from "../ui/remembered";

interface Methods {
  /** With the player's blank page as its bytes it makes a page, and otherwise a cartridge. */
  "export.file"(params: { bytes?: Bytes; strip: boolean }): { bytes: Bytes; error?: { place: Place; message: string } };
}

const pageIcon = "M2 3h12v10H2zM2 6h12M4 4.5h.01M6.8 8v3.2l2.7-1.6z";
const cartridgeIcon = "M3 2h8l2 2v10H3zM5.5 4.5h4.5v4H5.5zM6 11.5V14M8 11.5V14M10 11.5V14";

const exporter = new Engine<Methods>("export");
const busy = signal(false);
const withSource = remembered("export/source", true);

/** The player holds an engine of its own, so it is no part of the first load. */
async function fetchBlankPage(): Promise<Bytes> {
  const response = await fetch("player.blank").catch(() => null);
  if (!response) {
    throw new Error("The page's player cannot be fetched, as the studio's server does not answer.");
  }
  if (!response.ok) {
    throw new Error("This studio was built without the web player. Build it with make to export a page.");
  }
  return new Uint8Array(await response.arrayBuffer());
}

async function exportAs(extension: "html" | "k16"): Promise<void> {
  busy.value = true;
  try {
    const blank = extension === "html" ? await fetchBlankPage() : undefined;
    const { bytes, error } = await exporter.call("export.file", { bytes: blank, strip: !withSource.value });
    if (error) {
      notify(`The game has an error, so nothing was exported: ${error.message}`, {
        action: { title: "Show", run: () => reveal(error.place) },
      });
      return;
    }
    const name = `${project.name.value}.${extension}`;
    download(name, bytes);
    notify(blank ? `Exported ${name}. It plays in any browser, with no other file.` : `Exported ${name}. Play it with kocka run.`);
  } catch (error) {
    notifyFailure(error);
  } finally {
    exporter.stop();
    busy.value = false;
  }
}

export function ExportMenu() {
  const items: MenuItem[] = [
    { title: "Web page (.html)", icon: pageIcon, disabled: busy.value, run: () => exportAs("html") },
    { title: "Cartridge (.k16)", icon: cartridgeIcon, disabled: busy.value, run: () => exportAs("k16") },
    toggle(withSource, { title: "Include the source in these" }),
    "-",
    { title: "Project files (.zip)", icon: icons.download, run: exportZip },
  ];
  return (
    <Menu label="Export" items={items}>
      <Icon path={icons.download} />
      {busy.value ? "Exporting…" : "Export"}
    </Menu>
  );
}
