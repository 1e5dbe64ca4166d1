import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { type Survey, surveySource } from "../project/loading";
import { withExtension } from "../project/paths";
import { project } from "../project/project";
import { filesOf } from "../shell/navigation";
import { setter } from "../ui/commands";
import { Checkbox, NumberField, Select, TextField } from "../ui/fields";
import { DialogForm, notifyFailure, showDialog } from "../ui/overlays";
import type { Size } from "../ui/raster";
import { type Colour, hexOf, isOpaque, transparent } from "./colour";
import { editCell, editorFor } from "./editor";
import { sheetAt, writeSheet } from "./files";
import { lackOfRoom, loadSheet } from "./loading";
import { sizeName, usualCells } from "./navigator";
import { defaultPalette, PALETTE_LENGTH } from "./palette";
import { generate } from "./sheet";

interface NewSheet extends Size {
  path: string;
  cell: Size;
  palette: readonly Colour[];
  loads: boolean;
}

const MOST_CELLS = 64;

const otherCells: Size[] = [
  { width: 8, height: 16 },
  { width: 16, height: 24 },
  { width: 16, height: 32 },
];

/** Returns a picture's colours after a transparent one, under their own numbers where they can have them. */
function paletteFrom(path: string): readonly Colour[] | undefined {
  const palette = sheetAt(path)?.palette;
  const zeroIsClear = palette && (!isOpaque(palette[0]) || editorFor(path).rules.zeroIsClear);
  return palette && [transparent, ...palette.slice(zeroIsClear ? 1 : 0)].slice(0, PALETTE_LENGTH);
}

/** Asks what a new picture is to be, writes it and shows it. */
export async function newSheet(): Promise<void> {
  const answer = await showDialog<NewSheet>("New sheet", ({ close }) => {
    const name = useSignal(project.freePath("sprites", ".png"));
    const cell = useSignal(usualCells[1]);
    const across = useSignal(8);
    const down = useSignal(2);
    const lender = useSignal("");
    const loads = useSignal(true);
    const survey = useSignal<Survey | undefined>(undefined);
    useEffect(() => void surveySource().then(setter(survey), notifyFailure), []);

    const path = withExtension(name.value.trim(), ".png");
    const chosen = cell.value;
    const size = { width: across.value * chosen.width, height: down.value * chosen.height };
    const palette = lender.value ? paletteFrom(lender.value) : defaultPalette;
    const problem =
      project.refusePath(path) ||
      (loads.value && survey.value && lackOfRoom(survey.value, size)) ||
      (palette ? "" : `The colours of ${lender.value} have not been read.`);
    const submit = () => palette && close({ ...size, path, cell: chosen, palette, loads: loads.value });
    const lenders = filesOf("sprites").map((file) => [file, `Those of ${file}`] as const);
    return (
      <DialogForm action="Create" problem={problem} submit={submit} cancel={close}>
        <TextField label="Name" value={name.value} onChange={setter(name)} />
        <Select
          label="Cell size"
          value={cell.value}
          choices={[...usualCells, ...otherCells].map((size) => [size, sizeName(size)])}
          onChange={setter(cell)}
        />
        <NumberField label="Cells across" min={1} max={MOST_CELLS} value={across.value} onChange={setter(across)} />
        <NumberField label="Cells down" min={1} max={MOST_CELLS} value={down.value} onChange={setter(down)} />
        <Select label="Colours" value={lender.value} choices={[["", "The studio's"], ...lenders]} onChange={setter(lender)} />
        <div class="sprites-strip">
          {palette?.slice(1).map((colour, index) => (
            <span key={index} style={{ background: hexOf(colour) }} />
          ))}
        </div>
        <Checkbox label="Add the lines that load it" value={loads.value} onChange={setter(loads)} />
      </DialogForm>
    );
  });
  if (!answer || project.refusePath(answer.path)) {
    return;
  }
  const { palette, loads, ...made } = answer;
  const sheet = generate(made, palette, () => 0);
  writeSheet(made.path, sheet);
  if (loads) {
    await loadSheet(made.path, sheet, made.cell).catch(notifyFailure);
  } else {
    editorFor(made.path).chosenCellSize.value = made.cell;
  }
  editCell(made.path, 0);
}
