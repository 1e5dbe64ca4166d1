import { batch } from "@preact/signals";
import { notifyOvertaken } from "../project/document";
import { type Bytes, project } from "../project/project";
import { confirm } from "../ui/overlays";
import type { Editor } from "./editor";
import { sheetAt, writeSheet } from "./files";
import { keepNumbers, looseUses } from "./keep";
import { asTheyAppear, differs, fitsIndexed, renumbers } from "./numbering";
import { isSame, type Sheet } from "./sheet";
import { names } from "./uses";

/** What is asked before a version is written, and how it is written if the user agrees. */
interface Objection {
  question: Parameters<typeof confirm>[0];
  proceed(): void;
}

/** Edit is one step of the history, such as a stroke. It writes each version at once, unless that would harm the game. */
export class Edit {
  #editor: Editor;
  #bytes: Bytes | undefined;
  /** While a file is being read, or cannot be, the editor has a blank picture in its place. */
  #wasRead: boolean;
  #objection: Objection | undefined;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.#bytes = project.peek(editor.path);
    this.#wasRead = sheetAt(editor.path) !== undefined;
  }

  /** A change from elsewhere, such as the disk, ends an edit, which would otherwise write over it. */
  get #isCurrent(): boolean {
    return this.#wasRead && this.#bytes === project.peek(this.#editor.path);
  }

  apply(version: Sheet): void {
    const editor = this.#editor;
    if (!this.#isCurrent) {
      notifyOvertaken(editor.path);
      return;
    }
    if (isSame(version, editor.sheet)) {
      return;
    }
    const next = { ...version, trueColour: false };
    this.#objection = this.#breaksBuild(next) ?? this.#swapsColours(next);
    batch(() => {
      editor.draft.value = this.#objection && next;
      if (!this.#objection) {
        this.#write(next);
      }
    });
  }

  /** Resolves to whether the file has the last version. */
  async end(): Promise<boolean> {
    const objection = this.#objection;
    if (!objection) {
      return this.#isCurrent;
    }
    const wanted = await confirm(objection.question);
    const agreed = wanted && this.#isCurrent;
    if (wanted && !agreed) {
      notifyOvertaken(this.#editor.path);
    }
    batch(() => {
      this.#editor.draft.value = undefined;
      if (agreed) {
        objection.proceed();
      }
    });
    return agreed;
  }

  #write(sheet: Sheet): void {
    writeSheet(this.#editor.path, sheet, this);
    this.#bytes = project.peek(this.#editor.path);
  }

  #breaksBuild(next: Sheet): Objection | undefined {
    const before = this.#editor.problems();
    const problem = this.#editor.problems(next).find((problem, line) => problem && !before[line]);
    if (!problem) {
      return undefined;
    }
    const text = `The game would not build after this change, because ${problem}.`;
    return { question: { title: "Break the build?", text, action: "Change it anyway", danger: true }, proceed: () => this.#write(next) };
  }

  /** New numbers do no harm where a palette asset follows them. Elsewhere the game would show the wrong colours. */
  #swapsColours(next: Sheet): Objection | undefined {
    const editor = this.#editor;
    const { path, saved, uses } = editor;
    const [loose] = looseUses(editor);
    const hasPalette = uses.some((use) => use.kind === "palette" && names(use.picture, path));
    if (!loose || hasPalette || !renumbers(saved, next) || differs(saved, asTheyAppear(saved)) || !fitsIndexed(next)) {
      return undefined;
    }
    const text = `${loose.place.path}:${loose.place.line} numbers the colours as they appear, so this change would swap them in the game. With indexed() in that line, they keep their numbers.`;
    return {
      question: { title: "Keep the colours' numbers?", text, action: "Add indexed()" },
      proceed: () => keepNumbers(editor, next, this),
    };
  }
}
