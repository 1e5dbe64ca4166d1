import type { Bytes } from "../project/project";

/** Hands a file to the browser's downloads. */
export function download(name: string, content: Bytes | string): void {
  const address = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
