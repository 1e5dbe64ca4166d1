import { type Bytes, project } from "../project/project";

/** Returns the path of the file that a map means, however the accents in its name are stored. */
export function storedPath(path: string): string {
  return [path, path.normalize("NFC"), path.normalize("NFD")].find((spelling) => project.read(spelling)) ?? path;
}

export function read(path: string): Bytes | undefined {
  return project.read(storedPath(path));
}
