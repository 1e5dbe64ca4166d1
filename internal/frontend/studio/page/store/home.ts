// A home is where a project's files are kept: a folder on disk, or the browser's storage.

import type { Bytes } from "../project/project";

export type Files = Map<string, Bytes>;

/** The SHA-256 of a file's bytes, in hex. */
export type Version = string;

export interface Stored {
  bytes: Bytes;
  version: Version;
}

/** A file that the home has, but does not give to the studio. */
export interface Skipped {
  path: string;
  why: string;
}

export interface Listing {
  name: string;
  versions: Map<string, Version>;
  skipped: Skipped[];
}

/** In all of these, undefined stands for a file that is not there. Errors are sentences for the user. */
export interface Home {
  list(): Promise<Listing>;
  read(path: string): Promise<Stored | undefined>;
  /** Replaces a file only if it has the expected version, and reports whether it did. After an error it may or may not have. */
  swap(path: string, expected: Version | undefined, next: Stored | undefined): Promise<boolean>;
  /** Resolves when the files may differ from the last listing. */
  changed(): Promise<void>;
}

/** The home as a whole cannot be used for now, so there is no point in trying its other files. */
export class Unreachable extends Error {}

export async function stored(bytes: Bytes): Promise<Stored> {
  // The copy has a buffer of its own, so storing it does not store whatever the original is a view of.
  const copy = new Uint8Array(bytes);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", copy));
  return { bytes: copy, version: Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") };
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
