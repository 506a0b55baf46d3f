import type { Scenario } from "../core/scenario.ts";
import { looksLikeJson, parseJson } from "./json.ts";
import { inFile } from "./messages.ts";
import { type NetworkReading, readNetworkFile } from "./network-file.ts";
import { defaultScenario, readScenario } from "./scenario/read-scenario.ts";
import { textOf } from "./text.ts";

export interface OpenOptions {
  /** Fetches the network file that a scenario names. Only the command line can. */
  resolve?: (path: string) => { name: string; bytes: Uint8Array };
}

export interface OpenedFile {
  scenario: Scenario;
  kind: "scenario" | "network";
  warnings: string[];
}

/**
 * The one way in for outside data. The content chooses the reader; `name` is only for messages.
 * Circuits are checked against the network when a simulation starts.
 */
export function openFile(name: string, bytes: Uint8Array, options: OpenOptions = {}): OpenedFile {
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
    const { spec, warnings } = readNetworkFile(text);
    return { kind: "network", scenario: defaultScenario(spec), warnings };
  });
}
