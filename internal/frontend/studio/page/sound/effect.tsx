import { FRAMES_A_SECOND } from "../project/machine";
import { Gap, ToolButton, ToolButtons, Toolbar } from "../ui/buttons";
import { type Command, useCommands } from "../ui/commands";
import { Checkbox, NumberField, Select } from "../ui/fields";
import { icons } from "../ui/icons";
import { clamp, range } from "../ui/numbers";
import { Section, StatusLine } from "../ui/panels";
import { counted } from "../ui/wording";
import { WAVE_CHOICES, WaveButtons } from "./controls";
import { Lane, PITCH, VOLUME, WaveLane } from "./lanes";
import { type Effect, HIGHEST_NOTE, LOWEST_NOTE, MOST_LINES, nearestNote, noteName, type Step, VOICES } from "./model";
import { Piano } from "./piano";
import { PRESETS, replaced, varied } from "./presets";
import { setField } from "./state";
import { chooseStep, chosenStep, editSteps, setAllSteps, setChosenStep, tryEffect } from "./steps";

const NOTE_CHOICES = range(HIGHEST_NOTE - LOWEST_NOTE + 1).map((i) => [HIGHEST_NOTE - i, noteName(HIGHEST_NOTE - i)] as const);
const VOLUME_NUDGE = 8;

const vary: Command = {
  title: "Vary",
  icon: "M2.5 2.5h11v11h-11zM5.5 5.5h.01M8 8h.01M10.5 10.5h.01",
  keys: "Alt+V",
  run: () => editSteps((steps) => varied(steps)),
};

/** Is the effect's part of the pane's toolbar. */
export function EffectTools({ effect }: { effect: Effect }) {
  const play: Command = { title: "Play the effect", icon: icons.play, keys: "Space", run: tryEffect };
  useCommands("Effect", [play, vary]);
  return (
    <>
      <ToolButton command={play} />
      <Gap />
      <div class="row">
        <Select
          label="Voice"
          value={effect.voice}
          choices={range(VOICES).map((voice) => [voice, String(voice)])}
          onChange={(voice) => setField("effects", "voice", voice)}
        />
        <NumberField
          label="Priority"
          value={effect.priority}
          min={0}
          max={255}
          onChange={(priority) => setField("effects", "priority", priority)}
        />
      </div>
    </>
  );
}

function withoutComment(step: Step): Step {
  return { ...step, comment: undefined };
}

/** More steps repeat the last one. */
function setCount(count: number): void {
  editSteps((steps) => range(count).map((i) => steps[i] ?? withoutComment(steps[steps.length - 1])));
}

function AllSteps({ steps }: Effect) {
  const shared = <F extends keyof Step>(field: F) => (steps.every((step) => step[field] === steps[0][field]) ? steps[0][field] : undefined);
  return (
    <Toolbar label="All steps">
      <h3>All steps</h3>
      <WaveButtons wave={shared("wave")} onChange={(wave) => setAllSteps({ wave })} />
      <Gap />
      <div class="row">
        <NumberField whenDone label="Steps" value={steps.length} min={1} max={MOST_LINES} onChange={setCount} />
        <NumberField
          whenDone
          label="Frames each"
          value={steps[0].frames}
          min={1}
          max={255}
          onChange={(frames) => setAllSteps({ frames })}
        />
        <Checkbox
          label="Smooth"
          value={steps.slice(0, Math.max(1, steps.length - 1)).every(({ glide }) => glide)}
          onChange={(glide) => setAllSteps({ glide })}
        />
      </div>
    </Toolbar>
  );
}

function OneStep({ steps }: Effect) {
  const index = chosenStep.value;
  const step = steps[index];
  const commands: Command[] = [
    {
      title: "Repeat the step",
      icon: icons.plus,
      keys: ["Insert", "Shift+Enter"],
      disabled: steps.length >= MOST_LINES,
      run: () => editSteps((steps) => steps.toSpliced(index + 1, 0, withoutComment(step))),
    },
    {
      title: "Delete the step",
      icon: icons.trash,
      keys: ["Delete", "Backspace"],
      disabled: steps.length === 1,
      run: () => editSteps((steps) => steps.toSpliced(index, 1)),
    },
  ];
  const nudge = (by: number) => () => setChosenStep({ volume: clamp(step.volume + by, 0, 255) });
  useCommands("Step", [
    { title: "Previous step", keys: "ArrowLeft", run: () => chooseStep(chosenStep.value - 1) },
    { title: "Next step", keys: "ArrowRight", run: () => chooseStep(chosenStep.value + 1) },
    { title: "Higher", keys: "ArrowUp", run: () => setChosenStep({ note: nearestNote(step.note + 1) }) },
    { title: "Lower", keys: "ArrowDown", run: () => setChosenStep({ note: nearestNote(step.note - 1) }) },
    { title: "Louder", keys: "Shift+ArrowUp", run: nudge(VOLUME_NUDGE) },
    { title: "Quieter", keys: "Shift+ArrowDown", run: nudge(-VOLUME_NUDGE) },
    ...commands,
  ]);
  return (
    <Toolbar label="One step">
      <h3>Step {index + 1}</h3>
      <div class="row grow sound-step">
        <Select label="Wave" value={step.wave} choices={WAVE_CHOICES} onChange={(wave) => setChosenStep({ wave })} />
        <Select label="Note" value={step.note} choices={NOTE_CHOICES} onChange={(note) => setChosenStep({ note })} />
        <NumberField label="Frames" value={step.frames} min={1} max={255} onChange={(frames) => setChosenStep({ frames })} />
        <NumberField label="Volume" value={step.volume} min={0} max={255} onChange={(volume) => setChosenStep({ volume })} />
        <Checkbox label="Glide" value={step.glide ?? false} onChange={(glide) => setChosenStep({ glide })} />
        <Checkbox label="Fade" value={step.fade ?? false} onChange={(fade) => setChosenStep({ fade })} />
      </div>
      <ToolButtons commands={commands} />
    </Toolbar>
  );
}

function strike(note: number): void {
  setChosenStep({ note });
  chooseStep(chosenStep.value + 1);
}

export function EffectEditor({ effect }: { effect: Effect }) {
  const frames = effect.steps.reduce((sum, step) => sum + step.frames, 0);
  return (
    <div class="column grow sound-effect">
      <AllSteps {...effect} />
      <div class="sound-lanes">
        <Lane label="Pitch" scale={PITCH} steps={effect.steps} />
        <Lane label="Volume" scale={VOLUME} steps={effect.steps} />
        <WaveLane effect={effect} />
      </div>
      <OneStep {...effect} />
      <Piano strike={strike} takeKey={() => false} />
      <StatusLine>
        <span class="grow clip">Draw the pitch and the volume with the mouse, or play each step's note on the piano.</span>
        <span>
          {counted(frames, "frame")}, {(frames / FRAMES_A_SECOND).toFixed(2)} s
        </span>
      </StatusLine>
    </div>
  );
}

export function Presets() {
  return (
    <Section title="Start from a preset" class="grow">
      <div class="sound-presets">
        {Object.entries(PRESETS).map(([title, steps]) => (
          <ToolButton key={title} command={{ title, run: () => editSteps((old) => replaced(old, steps)) }} />
        ))}
      </div>
      <div class="row sound-vary">
        <ToolButton command={vary} labelled />
        <span class="faint">Makes a similar sound each time.</span>
      </div>
    </Section>
  );
}
