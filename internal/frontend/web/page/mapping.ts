// A gamepad's inputs are numbers. Below RAW_BUTTON they are those of controls.PadInput, which have a known place.
// A gamepad whose layout the browser does not know has numbered buttons and axes instead.

const DPAD = { up: 12, down: 13, left: 14, right: 15 };
/** From here come left, right, up and down of each stick. */
const STICKS = 17;
const RAW_BUTTON = 100;
/** From here come the low and the high end of each axis. */
const RAW_AXIS = 1000;

const THRESHOLD = 0.5;
/** On Linux, a gamepad with this many axes has its D-pad on the last two. */
const AXES_WITH_DPAD = 8;
/** Chromium gives a hat switch as this axis: from -1 for up, clockwise in eight steps, to 1. */
const HAT_AXIS = 9;

export function isStandard(pad: Gamepad): boolean {
  return pad.mapping === "standard";
}

export function inputsDown(pad: Gamepad): number[] {
  const standard = isStandard(pad);
  const buttons = pad.buttons.flatMap(({ pressed }, index) => {
    if (standard) {
      return pressed && index < STICKS ? [index] : [];
    }
    return pressed ? [RAW_BUTTON + index] : [];
  });
  const axes = pad.axes.flatMap((value, axis) => {
    if (!standard && axis === HAT_AXIS) {
      return hatDirections(value);
    }
    return Math.abs(value) > THRESHOLD ? [lowEnd(pad, axis) + Number(value > 0)] : [];
  });
  return [...buttons, ...axes];
}

function lowEnd(pad: Gamepad, axis: number): number {
  if (axis < (isStandard(pad) ? 4 : 2)) {
    return STICKS + 2 * axis;
  }
  if (!isStandard(pad) && pad.axes.length === AXES_WITH_DPAD && axis >= AXES_WITH_DPAD - 2) {
    return axis === AXES_WITH_DPAD - 2 ? DPAD.left : DPAD.up;
  }
  return RAW_AXIS + 2 * axis;
}

function hatDirections(value: number): number[] {
  const { up, right, down, left } = DPAD;
  const step = (value + 1) * 3.5;
  const directions = [[up], [up, right], [right], [right, down], [down], [down, left], [left], [left, up]];
  return Math.abs(step - Math.round(step)) < 0.1 ? (directions[Math.round(step)] ?? []) : [];
}

/** Turns the bindings of a standard gamepad into the best guess for one of unknown layout. */
export function guessBindings(pad: Gamepad, standard: number[][]): number[][] {
  // An Xbox pad on Linux has its triggers on axes, so its Back and Start come two places early.
  const triggersAreAxes = pad.axes.length === AXES_WITH_DPAD && pad.buttons.length <= 11;
  const guess = (input: number) => {
    if (input >= DPAD.up) {
      return [input];
    }
    if (!triggersAreAxes || input < 6) {
      return [RAW_BUTTON + input];
    }
    return input < 8 ? [] : [RAW_BUTTON + input - 2];
  };
  return standard.map((inputs) => inputs.flatMap(guess));
}

/** Returns the label of an input that has only a number, or null. */
export function rawLabel(input: number): string | null {
  if (input >= RAW_AXIS) {
    return `Axis ${((input - RAW_AXIS) >> 1) + 1}${input & 1 ? "+" : "-"}`;
  }
  return input >= RAW_BUTTON ? String(input - RAW_BUTTON + 1) : null;
}
