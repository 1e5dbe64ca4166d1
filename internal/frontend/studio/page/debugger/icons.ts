export const debuggerIcons = {
  into: "M8 1.5v8M5 6.5l3 3 3-3M7.5 13.5h1",
  over: "M2 9a6 5.5 0 0 1 11.6-1.5M14 3.5v4.3H9.7M7.5 12.5h1",
  out: "M8 9.5v-8M5 4.5l3-3 3 3M7.5 13.5h1",
  backInto: "M13.5 2.5h-3a4 4 0 0 0-4 4v3M3.5 6.5l3 3 3-3M6 13.5h1",
  backOver: "M14 9A6 5.5 0 0 0 2.4 7.5M2 3.5v4.3h4.3M7.5 12.5h1",
  backOut: "M10 9.5v-1a4 4 0 0 0-4-4H2.5M5.5 1.5l-3 3 3 3M9.5 13.5h1",
  rewind: "M11.5 2.8v10.4L3 8z",
  first: "M3.5 3.5v9M11.5 4l-4 4 4 4",
  last: "M12.5 3.5v9M4.5 4l4 4-4 4",
  pixel: "M8 1.5v3M8 11.5v3M1.5 8h3M11.5 8h3M6.5 6.5h3v3h-3z",
  who: "M2.3 6A6 6 0 1 1 2.2 9.5M2 2.5V6h3.5M8 5v3.3l2 1.3",
  watchpoint: "M5.6 2h4.8L14 5.6v4.8L10.4 14H5.6L2 10.4V5.6zM6.5 6v4M9.5 6v4",
};
