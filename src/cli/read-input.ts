import { readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { InputError } from "../core/input-error.ts";
import { inFile } from "../formats/messages.ts";
import { type OpenedFile, openFiles } from "../formats/open-file.ts";
import type { ReadOptions } from "../formats/reading.ts";
import { checkFileSize } from "../formats/text.ts";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  ENOTDIR: "there is no such file",
  EISDIR: "this is a folder, not a file",
  EACCES: "you have no permission to read it",
};

export function readInput(path: string, options: ReadOptions = {}): OpenedFile {
  return readInputs([path], options);
}

export function readInputs(paths: string[], options: ReadOptions): OpenedFile {
  const files = paths.map((name) => ({ name, bytes: readBytes(name) }));
  return openFiles(files, {
    ...options,
    resolve: (named) => {
      const name = isAbsolute(named) ? named : join(dirname(paths[0]), named);
      return { name, bytes: readBytes(name) };
    },
  });
}

export function readBytes(path: string): Uint8Array {
  return inFile(path, () => {
    try {
      checkFileSize(statSync(path).size);
      return readFileSync(path);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      throw code ? new InputError(`${CAUSES[code] ?? `it cannot be read (${code})`}.`) : error;
    }
  });
}

/** Runs `work`, naming the file, if there is one, in any complaint. */
export function blaming<Result>(file: string | undefined, work: () => Result): Result {
  return file === undefined ? work() : inFile(file, work);
}
