import "./ui/theme.css";
import { render } from "preact";
import { loadProgram } from "./engine/program";
import { Shell } from "./shell/shell";
import { openProject } from "./store/open";
import { Overlays } from "./ui/overlays";
import { Empty } from "./ui/panels";

const root = document.getElementById("studio") as HTMLElement;

async function start(): Promise<void> {
  if (location.protocol === "file:") {
    throw new Error("A browser runs the studio only from a web server. Upload this folder to any static host, or run kocka studio.");
  }
  await Promise.all([loadProgram(), openProject(root).then(() => render(<Shell />, root))]);
}

render(<Overlays />, document.getElementById("overlays") as HTMLElement);
start().catch((error: Error) => render(<Empty title="The studio cannot start">{error.message}</Empty>, root));
