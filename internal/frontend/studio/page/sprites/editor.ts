import { batch, computed, signal } from "@preact/signals";
import { historyOf } from "../project/document";
import { TILE_SIDE } from "../project/machine";
import { samePath } from "../project/paths";
import { type Bytes, project } from "../project/project";
import { reveal } from "../shell/navigation";
import { Camera } from "../ui/camera";
import { clamp } from "../ui/numbers";
import { boundsOf, intersect, type Point, type Rect, type Size } from "../ui/raster";
import { onScreen } from "./colour";
import { Edit } from "./edit";
import { sheetAt } from "./files";
import { inBitmapOrder, type Lookup, type Numbering, numberingOf, problemOf, rulesOf } from "./numbering";
import { isClear, type Rules } from "./palette";
import { Cells, type Sheet } from "./sheet";
import { allUses, findTiledUse, names, type Use } from "./uses";

/** A piece that has been lifted or pasted. It is in the file already, but what it covers is not lost until it is dropped. */
export interface Floating {
  readonly piece: Sheet;
  readonly under: Sheet;
}

interface Selection {
  readonly area: Rect;
  readonly floating?: Floating;
  /** The version of the file in which the piece floats. */
  readonly bytes?: Bytes;
}

const noPicture: Sheet = { width: TILE_SIDE, height: TILE_SIDE, pixels: new Uint8Array(TILE_SIDE ** 2), palette: [[0, 0, 0, 0]] };

/** Editor is one picture as the pane has it: its file, how the source uses it, and what is chosen in it. */
export class Editor {
  readonly camera = new Camera();
  /** One cell fills the board, and the tools keep inside the cell in which they start. */
  readonly oneCell = signal(false);
  readonly chosenCellSize = signal<Size | undefined>(undefined);
  readonly pointer = signal<Point | undefined>(undefined);
  /** A version that is shown but not written, until the user has answered a question about it. */
  readonly draft = signal<Sheet | undefined>(undefined);
  /** The first and the last cell of the animation, if they have been chosen. */
  readonly range = signal<readonly [number, number] | undefined>(undefined);
  /** Where the pencil was lifted. */
  lastPoint: Point | undefined;

  #cell = signal(0);
  #colour = signal(1);
  #selection = signal<Selection | undefined>(undefined);
  #shown = false;

  #uses = computed(() => {
    const uses = allUses.value.filter((use) => names(use.picture, this.path) || names(use.shared, this.path));
    const tiled = uses.length === 0 && findTiledUse(this.path);
    return tiled ? [tiled] : uses;
  });

  #use = computed((): Use | undefined => {
    const own = this.uses.filter((use) => names(use.picture, this.path));
    const asKey = this.uses.flatMap(({ shared, ...use }): Use[] =>
      shared ? [{ ...use, kind: "palette", picture: shared, cell: undefined }] : [],
    );
    return own.find((use) => use.kind !== "palette") ?? own[0] ?? asKey[0];
  });

  #saved = computed(() => {
    const sheet = sheetAt(this.path) ?? noPicture;
    return sheet.trueColour && this.use?.kind === "bitmap" ? inBitmapOrder(sheet) : sheet;
  });

  #numbering = computed(() => this.use && numberingOf(this.sheet, this.use, sheetAt));

  #image = computed(() => render(this.sheet, this.rules));

  constructor(readonly path: string) {}

  /** The picture as the file has it. */
  get saved(): Sheet {
    return this.#saved.value;
  }

  get sheet(): Sheet {
    return this.draft.value ?? this.saved;
  }

  /** The picture in the console's colours. */
  get image(): OffscreenCanvas {
    return this.#image.value;
  }

  /** The lines that name the picture. */
  get uses(): readonly Use[] {
    return this.#uses.value;
  }

  /** The line that decides how the picture is shown. */
  get use(): Use | undefined {
    return this.#use.value;
  }

  /** A sheet is cut into cells in their order, unlike a backdrop or a bitmap. */
  get isSheet(): boolean {
    return !this.use || this.use.kind === "image" || this.use.kind === "palette";
  }

  get rules(): Rules {
    return rulesOf(this.use);
  }

  get numbering(): Numbering | undefined {
    return this.#numbering.value;
  }

  get cells(): Cells {
    const whole = this.use?.kind === "bitmap" ? this.sheet : undefined;
    const { width, height } = this.chosenCellSize.value ?? this.use?.cell ?? whole ?? noPicture;
    return new Cells(this.sheet, { width, height });
  }

  get cell(): number {
    return Math.min(this.#cell.value, this.cells.count - 1);
  }

  set cell(cell: number) {
    this.#cell.value = clamp(cell, 0, this.cells.count - 1);
  }

  get colour(): number {
    return Math.min(this.#colour.value, this.sheet.palette.length - 1);
  }

  set colour(index: number) {
    this.#colour.value = index;
  }

  /** Undoing a move ends its selection. */
  get selection(): Selection | undefined {
    const selection = this.#selection.value;
    return selection?.floating && selection.bytes !== project.read(this.path) ? undefined : selection;
  }

  select(area: Rect | undefined, floating?: Floating): void {
    this.#selection.value = area && area.width * area.height > 0 ? { area, floating, bytes: project.peek(this.path) } : undefined;
  }

  /** The cell, or the whole picture. */
  get scope(): Rect {
    const whole = boundsOf(this.sheet);
    return this.oneCell.value ? intersect(whole, this.cells.area(this.cell)) : whole;
  }

  /** What a command works on. */
  get target(): Rect {
    return this.selection?.area ?? this.scope;
  }

  isClear(index: number): boolean {
    return isClear(this.sheet, index, this.rules);
  }

  /** Fills the board with the chosen cell, or with the whole picture. */
  frame(oneCell: boolean): void {
    this.#shown = true;
    this.oneCell.value = oneCell;
    this.camera.fit(this.scope);
    this.pointer.value = undefined; // another pixel is under it now
  }

  goTo(cell: number, oneCell = this.oneCell.value): void {
    batch(() => {
      this.cell = cell;
      this.select(undefined);
      if (oneCell) {
        this.frame(true);
      }
    });
  }

  /** A sheet of sprites opens on its first cell. */
  frameFirstTime(): void {
    if (!this.#shown) {
      this.frame(this.use?.kind === "image" && this.cells.count > 1);
    }
  }

  /** Returns why each of the lines would not build with a version of the picture. */
  problems(sheet = this.saved): (string | undefined)[] {
    const lookup: Lookup = (path) => (samePath(path, this.path) ? sheet : sheetAt(path));
    return this.uses.map((use) => problemOf(use, lookup));
  }

  /** Starts a step of the history. A floating piece is dropped where it is. */
  begin(): Edit {
    this.select(this.selection?.area);
    return new Edit(this);
  }

  /** Makes a step of one change. It resolves to whether that was written. */
  change(next: Sheet): Promise<boolean> {
    const edit = this.begin();
    edit.apply(next);
    return edit.end();
  }
}

function render(sheet: Sheet, rules: Rules): OffscreenCanvas {
  const bytes = Uint8Array.from(sheet.palette.flatMap((colour, index) => (isClear(sheet, index, rules) ? [0, 0, 0, 0] : onScreen(colour))));
  const colours = new Uint32Array(bytes.buffer);
  const image = new ImageData(sheet.width, sheet.height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < pixels.length; i++) {
    pixels[i] = colours[sheet.pixels[i]];
  }
  const canvas = new OffscreenCanvas(sheet.width, sheet.height);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

const editors = new Map<string, Editor>();

export function editorFor(path: string): Editor {
  const editor = editors.get(path) ?? new Editor(path);
  editors.set(path, editor);
  historyOf(path); // so that a change from outside can be undone
  return editor;
}

/** Shows a picture in the Sprites pane, with one of its cells filling the board. */
export function editCell(path: string, cell: number): void {
  if (sheetAt(path)) {
    editorFor(path).goTo(cell, true);
  }
  reveal({ path });
}
