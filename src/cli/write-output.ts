import { mkdirSync, writeFileSync } from "node:fs";
import { InputError } from "../core/input-error.ts";

const CAUSES: Record<string, string> = {
  EEXIST: "this is a file, not a folder",
  ENOTDIR: "part of the path is a file, not a folder",
  EISDIR: "this is a folder, not a file",
  EACCES: "you have no permission to write there",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
};

export function makeFolder(path: string): void {
  explained(path, () => mkdirSync(path, { recursive: true }));
}

export function writeOutput(path: string, content: string | Uint8Array): void {
  explained(path, () => writeFileSync(path, content));
}

function explained(path: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code ? new InputError(`${path}: ${CAUSES[code] ?? `it cannot be written (${code})`}.`) : error;
  }
}
