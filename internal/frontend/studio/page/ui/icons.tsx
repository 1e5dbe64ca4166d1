import "./controls.css";

/** The icons that several panes use, as strokes on a grid of 16 by 16. */
export const icons = {
  code: "M5 4.5 1.5 8 5 11.5M11 4.5 14.5 8 11 11.5M9.2 3 6.8 13",
  picture: "M2 2.5h12v11H2zM2 11l3.5-3.5 3 3 2-2L14 12M10.5 5.5h.01",
  map: "M2 2h12v12H2zM2 6h12M2 10h12M6 2v12M10 2v12",
  note: "M6 12V3.5l7-1.5v8.5M6 12a1.8 1.8 0 1 1-3.6 0A1.8 1.8 0 0 1 6 12M13 10.5a1.8 1.8 0 1 1-3.6 0 1.8 1.8 0 0 1 3.6 0",
  bug: "M4.5 7.5a3.5 3 0 0 1 7 0V10a3.5 4 0 0 1-7 0zM6 5V4a2 2 0 0 1 4 0v1M8 8v6M1.5 9h3M11.5 9h3M2.5 4.5l2.2 2M13.5 4.5l-2.2 2M2.5 14l2.4-2M13.5 14l-2.4-2",
  keyboard: "M1.5 4h13v8.5h-13zM4 6.7h.01M6.7 6.7h.01M9.3 6.7h.01M12 6.7h.01M5 10h6",
  undo: "M5.5 3 2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7",
  redo: "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  close: "M4 4l8 8M12 4l-8 8",
  check: "M3 8.5 6.5 12 13 4.5",
  warning: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5h.01",
  up: "M4 10l4-4 4 4",
  down: "M4 6l4 4 4-4",
  left: "M10 4 6 8l4 4",
  right: "M6 4l4 4-4 4",
  more: "M3 8h.5M7.75 8h.5M12.5 8h.5",
  trash: "M2.5 4h11M6 4V2.5h4V4M4 4l.6 9.5h6.8L12 4M6.7 6.5V11M9.3 6.5V11",
  copy: "M5.5 5.5h8v8h-8zM10.5 5.5v-3h-8v8h3",
  download: "M8 2v8M4.5 7 8 10.5 11.5 7M2.5 13.5h11",
  upload: "M8 10.5v-8M4.5 5.5 8 2l3.5 3.5M2.5 13.5h11",
  search: "M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0M10.3 10.3 14 14",
  play: "M4.5 2.8v10.4L13 8z",
  pause: "M5.3 3v10M10.7 3v10",
  stop: "M3.5 3.5h9v9h-9z",
  eye: "M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8M10 8a2 2 0 1 1-4 0 2 2 0 0 1 4 0",
  eyeShut: "M1.5 6.5S4 10.5 8 10.5s6.5-4 6.5-4M8 10.5V13M4.3 9.5 3 11.5M11.7 9.5l1.3 2",
  pencil: "M2.5 13.5l.8-3.3 8-8 2.5 2.5-8 8zM9.8 3.7l2.5 2.5",
  eraser: "M9.5 2.5 14 7l-6.5 6.5H5L2 10.5zM5.5 6.7l4.4 4.4M7.5 13.5H14",
  fill: "M6.5 3 12 8.5l-5 5L1.5 8zM5 1.5 6.5 3M2 8.5h10M13.7 10.5s1 1.4 1 2.1a1 1 0 0 1-2 0c0-.7 1-2.1 1-2.1",
  line: "M3 13 13 3",
  rectangle: "M2.5 3.5h11v9h-11z",
  ellipse: "M14 8A6 5 0 1 1 2 8a6 5 0 0 1 12 0",
  select: "M2.5 4.5v-2h2M7 2.5h2M11.5 2.5h2v2M13.5 7v2M13.5 11.5v2h-2M9 13.5H7M4.5 13.5h-2v-2M2.5 9V7",
  picker: "M8 4l4 4M9 5l2.3-2.3a1.4 1.4 0 0 1 2 2L11 7M8.7 5.3 3 11l-.5 2.5L5 13l5.7-5.7",
  flipX: "M8 2v12M5.5 4.5v7h-4zM10.5 4.5v7h4z",
  flipY: "M2 8h12M4.5 5.5h7v-4zM4.5 10.5h7v4z",
  grid: "M2 5.5h12M2 10.5h12M5.5 2v12M10.5 2v12",
  resize: "M2.5 8.5h5v5h-5zM2.5 6V2.5H6M10 13.5h3.5V10M9.5 2.5h4v4M13.5 2.5l-4 4",
  enlarge: "M9.5 2.5h4v4M13.5 2.5l-4 4M6.5 13.5h-4v-4M2.5 13.5l4-4",
  sound: "M2 6h2.5L8 3v10l-3.5-3H2zM10.5 6a2.8 2.8 0 0 1 0 4M12.3 4a5.6 5.6 0 0 1 0 8",
  muted: "M2 6h2.5L8 3v10l-3.5-3H2zM10.7 6.2l3.6 3.6M14.3 6.2l-3.6 3.6",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
};

export function Icon({ path }: { path: string }) {
  return (
    <svg class="icon" width={16} height={16} viewBox="0 0 16 16" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}
