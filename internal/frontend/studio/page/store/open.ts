import { project } from "../project/project";

/** Fills the project. Until it has, it may render what it likes into root. */
export async function openProject(_root: HTMLElement): Promise<void> {
  const headers = { Authorization: `Bearer ${location.hash.slice(1)}` };
  const { name, files } = await (await fetch("api/files", { headers })).json();
  project.name.value = name;
  for (const { path } of files) {
    project.receive(path, new Uint8Array(await (await fetch(`api/files/${path}`, { headers })).arrayBuffer()));
  }
}
