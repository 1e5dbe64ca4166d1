/** Returns a free name beside a file: "art.png" gives "art-mine.png", and then "art-mine-2.png". */
export function nameBeside(path: string, word: string, taken: (path: string) => boolean): string {
  const extension = /(?<=[^/])\.[^./]*$/.exec(path)?.[0] ?? "";
  const stem = path.slice(0, path.length - extension.length);
  for (let count = 1; ; count++) {
    const name = `${stem}-${word}${count > 1 ? `-${count}` : ""}${extension}`;
    if (!taken(name)) {
      return name;
    }
  }
}

/** Reports whether some disks cannot hold both files: they differ only in case, or one is the other's folder. */
export function collide(a: string, b: string): boolean {
  const [first, second] = [`${a.toLowerCase()}/`, `${b.toLowerCase()}/`];
  return first.startsWith(second) || second.startsWith(first);
}
