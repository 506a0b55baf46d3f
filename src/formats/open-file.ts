import { InputError } from "../core/input-error.ts";
import type { Scenario } from "../core/scenario.ts";
import { type Inspection, inspect } from "./inspection.ts";
import { looksLikeJson, parseJson } from "./json.ts";
import { inFile } from "./messages.ts";
import { readNetworkFile } from "./network-file.ts";
import type { NetworkReading, ReadOptions } from "./reading.ts";
import { defaultScenario, readScenario } from "./scenario/read-scenario.ts";
import type { SavedView } from "./scenario/saved-view.ts";
import { textOf } from "./text.ts";

export type { Inspection } from "./inspection.ts";

export interface InputFile {
  name: string;
  bytes: Uint8Array;
}

export interface OpenOptions extends ReadOptions {
  /** Fetches the network file that a scenario names. Only the command line can. */
  resolve?: (path: string) => InputFile;
}

export interface OpenedFile {
  scenario: Scenario;
  kind: "scenario" | "network";
  warnings: string[];
  /** Only for a scenario that was saved from the page. */
  view?: SavedView;
  /** Only for a network. */
  inspection?: Inspection;
}

export function openFile(name: string, bytes: Uint8Array, options: OpenOptions = {}): OpenedFile {
  return openFiles([{ name, bytes }], options);
}

export function openFiles(files: InputFile[], options: OpenOptions = {}): OpenedFile {
  if (files.length !== 1) throw new InputError("Open one file at a time.");
  const [{ name, bytes }] = files;
  const { resolve } = options;
  const openNetwork =
    resolve &&
    ((path: string): NetworkReading => {
      const file = resolve(path);
      return inFile(file.name, () => readNetworkFile(textOf(file.bytes)));
    });

  return inFile(name, () => {
    const text = textOf(bytes);
    if (looksLikeJson(text)) return { kind: "scenario", ...readScenario(parseJson(text), openNetwork) };
    const reading = readNetworkFile(text);
    const { spec, warnings } = reading;
    return { kind: "network", scenario: defaultScenario(spec), warnings, inspection: inspect(reading) };
  });
}
