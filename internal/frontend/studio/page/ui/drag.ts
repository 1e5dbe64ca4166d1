/** Gives move each move of the pointer, from a press on an element until its release, wherever that is. */
export function followPointer(start: PointerEvent, move: (event: PointerEvent) => void, end?: () => void): void {
  const element = start.currentTarget as HTMLElement;
  element.setPointerCapture(start.pointerId);
  element.onpointermove = move;
  element.onlostpointercapture = () => {
    element.onpointermove = null;
    end?.();
  };
}
