import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { InputError } from "../core/input-error.ts";

/** Before a run that may be long: each output has a folder, and replaces neither an input nor another output. */
export function checkOutputs(outputs: readonly string[], inputs: readonly (string | undefined)[]): void {
  const used = new Set(inputs.flatMap((path) => (path === undefined ? [] : resolve(path))));
  for (const path of outputs) {
    if (used.has(resolve(path))) throw new InputError(`${path}: this run already uses that file. Choose another name.`);
    if (!existsSync(dirname(path))) throw new InputError(`${path}: there is no folder ${dirname(path)}.`);
    used.add(resolve(path));
  }
}
