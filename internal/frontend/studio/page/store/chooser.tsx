// The static site's front page.

import "./chooser.css";
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { stemOf } from "../project/paths";
import { Icon, icons } from "../ui/icons";
import { Menu } from "../ui/menu";
import { ask, confirm, notifyFailure } from "../ui/overlays";
import { counted } from "../ui/wording";
import { createProject, deleteProject, onProjectChange, readProject, renameProject, type SavedProject, savedProjects } from "./browser";
import { draftsOf } from "./drafts";
import { acceptDrops, isLooseZip, pickFiles, readAll, showSkipped } from "./import";
import { linkTo } from "./links";
import { pictureProject, pictures, pictureTemplate } from "./pictures";
import { type Methods, type Template, templates, unbundle } from "./templates";
import { downloadZip, readZip, zipOf } from "./zip";

const LONGEST_NAME = 60;

const projects = signal<readonly SavedProject[]>([]);
const offered = signal<ReturnType<Methods["templates.list"]> | null>(null);

async function refresh(): Promise<void> {
  projects.value = await savedProjects();
  projects.value.forEach(pictureProject);
}

/** Does something to the projects, and shows what came of it. */
function act(work: () => Promise<unknown>): () => void {
  return () => void work().then(refresh).catch(notifyFailure);
}

function refuseName(name: string): string {
  if (!name) {
    return "Give the project a name.";
  }
  return name.length > LONGEST_NAME ? `A name has at most ${LONGEST_NAME} characters.` : "";
}

function unusedName(wanted: string): string {
  const stem = wanted.slice(0, LONGEST_NAME - 4);
  let name = stem;
  for (let number = 2; projects.value.some((project) => project.name === name); number++) {
    name = `${stem} ${number}`;
  }
  return name;
}

export async function askToRename(id: string, value: string): Promise<void> {
  const name = await ask({ title: "Rename the project", label: "Name", action: "Rename", value, refuse: refuseName });
  if (name) {
    await renameProject(id, name);
  }
}

async function create(id: string, name: string): Promise<void> {
  const files = unbundle(await templates.call("templates.files", { id, name }));
  location.assign(linkTo(await createProject(name, files)));
}

async function askToCreate({ id, title }: Template): Promise<void> {
  const name = await ask({ title, label: "Name", action: "Create", value: unusedName("My game"), refuse: refuseName });
  if (name) {
    await create(id, name);
  }
}

/** Each zip becomes a project, and so do the other files together, as those of a dropped folder. */
async function importProjects(chosen: File[]): Promise<void> {
  const loose = chosen.filter((file) => !isLooseZip(file));
  const sources = chosen.filter(isLooseZip).map((zip) => ({ name: stemOf(zip.name), read: () => readZip(zip, true) }));
  if (loose.length > 0) {
    sources.push({ name: /^([^/]+)\//.exec(loose[0].name)?.[1] ?? "", read: () => readFolder(loose) });
  }
  for (const { name, read } of sources) {
    const { files, skipped } = await read();
    const id = await createProject(unusedName(name || "My game"), files);
    await refresh();
    await showSkipped(skipped);
    if (sources.length === 1) {
      location.assign(linkTo(id));
    }
  }
}

/** A folder goes through a zip, so that the same rules find its project and leave out the rest. */
async function readFolder(chosen: File[]) {
  const { files, skipped } = await readAll(chosen, "");
  // With a folder before it, no name can be __proto__, which the packer would lose.
  const found = await readZip(new File([zipOf("./", files, 0)], "What you dropped"), true);
  return { files: found.files, skipped: [...skipped, ...found.skipped] };
}

async function askToDelete({ id, name, versions }: SavedProject): Promise<void> {
  const text = `This deletes its ${counted(versions.length, "file")} from this browser, and cannot be undone.`;
  if (await confirm({ title: `Delete ${name}?`, text, action: "Delete", danger: true })) {
    await deleteProject(id);
  }
}

/** Returns a project's files as they will be when it is next opened. */
async function latestFiles(id: string) {
  const files = await readProject(id);
  for (const { path, bytes } of draftsOf(id)) {
    if (bytes) {
      files.set(path, bytes);
    }
  }
  return files;
}

function start(): void {
  document.title = "Kocka Studio";
  onProjectChange(act(async () => {}));
  addEventListener("pageshow", (event) => event.persisted && void refresh());
  acceptDrops("Drop a folder or a zip to import it as a project", importProjects);
  refresh().catch(notifyFailure);
  templates.call("templates.list", {}).then((list) => {
    offered.value = list;
    [...list.new, ...list.builtIn].forEach(pictureTemplate);
  }, notifyFailure);
}

export function Chooser() {
  useEffect(start, []);
  return (
    <main class="chooser">
      <header>
        <img src="icon.svg" width={64} height={64} alt="" />
        <div>
          <h1>Kocka Studio</h1>
          <p>Make a whole game for the Kocka-16 on one page: code, sprites, maps and music, with the game running beside you.</p>
        </div>
      </header>
      {projects.value.length > 0 && (
        <section aria-label="Your projects">
          <h2>Your projects</h2>
          <div class="cards">
            {projects.value.map((project) => (
              <ProjectCard key={project.id} project={project} />
            ))}
          </div>
        </section>
      )}
      <section aria-label="Start something new">
        <h2>Start something new</h2>
        <div class="cards">
          {offered.value?.new.map((template) => (
            <TemplateCard key={template.id} template={template} open={act(() => askToCreate(template))} />
          )) ?? <Placeholders amount={2} />}
          <button
            type="button"
            class="card"
            aria-label="Import a zip"
            onClick={act(() => pickFiles({ accept: ".zip" }).then(importProjects))}
          >
            <span class="card-picture">
              <Icon path={icons.upload} />
            </span>
            <strong>Import a zip</strong>
            <span class="faint">A project from another browser. Or drop a zip or a folder here.</span>
          </button>
        </div>
      </section>
      <section aria-label="Built-in cartridges">
        <h2>
          Take a cartridge apart <span class="faint">Each opens as a copy that is yours to change.</span>
        </h2>
        <div class="cards">
          {offered.value?.builtIn.map((template) => (
            <TemplateCard key={template.id} template={template} open={act(() => create(template.id, unusedName(template.title)))} />
          )) ?? <Placeholders amount={4} />}
        </div>
      </section>
      <footer class="faint">
        Your projects stay in this browser, and nothing is uploaded. Download a zip to keep a copy, or to go on in a folder with{" "}
        <code>kocka studio</code>.
      </footer>
    </main>
  );
}

function Placeholders({ amount }: { amount: number }) {
  return Array.from({ length: amount }, (_, index) => (
    <div key={index} class="card">
      <CardPicture address={undefined} />
    </div>
  ));
}

function CardPicture({ address }: { address: string | undefined }) {
  return (
    <span class={address === undefined ? "card-picture loading" : "card-picture"}>
      {address && <img src={address} alt="" />}
      {address === "" && <Icon path={icons.code} />}
    </span>
  );
}

function TemplateCard({ template, open }: { template: Template; open(): void }) {
  return (
    <button type="button" class="card" aria-label={template.title} onClick={open}>
      <CardPicture address={pictures.value.get(template.id)} />
      <strong>{template.title}</strong>
      <span class="faint">{template.about}</span>
    </button>
  );
}

function ProjectCard({ project }: { project: SavedProject }) {
  const { id, name, changed, versions } = project;
  const when = new Date(changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const duplicate = async () => createProject(unusedName(`${name} copy`), await latestFiles(id));
  return (
    <div class="project-card">
      <a class="card" href={linkTo(id)} aria-label={`Open ${name}`}>
        <CardPicture address={pictures.value.get(id)} />
        <strong class="clip">{name}</strong>
        <span class="faint">
          {draftsOf(id).length > 0 ? "Open it to save its last changes" : `${counted(versions.length, "file")}, ${when}`}
        </span>
      </a>
      <Menu
        label={`More for ${name}`}
        items={[
          { title: "Rename…", icon: icons.pencil, run: act(() => askToRename(id, name)) },
          { title: "Duplicate", icon: icons.copy, run: act(duplicate) },
          { title: "Download as a zip", icon: icons.download, run: act(async () => downloadZip(name, await latestFiles(id))) },
          "-",
          { title: "Delete…", icon: icons.trash, run: act(() => askToDelete(project)) },
        ]}
      >
        {""}
      </Menu>
    </div>
  );
}
