import { type Bytes, project } from "../project/project";

/** Returns the file that a map names. */
export function read(path: string): Bytes | undefined {
  return project.read(project.stored(path));
}
