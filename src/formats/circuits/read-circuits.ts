import type { CircuitSpec } from "../../core/circuits/circuit-spec.ts";
import { csvFile } from "../exports/csv-file.ts";
import { looksLikeJson, parseJson } from "../json.ts";
import { inFile } from "../messages.ts";
import { textOf } from "../text.ts";
import { circuitsFromScenario } from "./from-scenario.ts";
import { circuitsFromTable } from "./from-table.ts";
import { findHeader } from "./header.ts";

const SNIFFED_BYTES = 20_000;

/** Circuits to add to the network with these nodes, from a table of links or a scenario. `name` is only for messages. */
export function readCircuits(
  name: string,
  bytes: Uint8Array,
  nodeNames: readonly string[],
): { circuits: CircuitSpec[]; warnings: string[] } {
  return inFile(name, () => {
    const text = textOf(bytes);
    const warnings: string[] = [];
    const circuits = looksLikeJson(text)
      ? circuitsFromScenario(parseJson(text), nodeNames, warnings)
      : circuitsFromTable(text, nodeNames, warnings);
    return { circuits, warnings };
  });
}

/** Whether this is meant as a table of circuits, even one that lacks a column. A scenario is not. */
export function looksLikeCircuits(bytes: Uint8Array): boolean {
  const text = new TextDecoder().decode(bytes.subarray(0, SNIFFED_BYTES)).replace(/\r+\n?/g, "\n");
  const header = looksLikeJson(text) ? undefined : findHeader(text);
  if (!header) return false;
  // A list of links in a network may well have a "circuit" column, but has a latency too.
  if (/latency|delay|rtt|ping/i.test(text.split("\n")[header.line - 1])) return false;
  const { missing, delimiter } = header;
  return missing.length === 0 || (missing.length === 1 && missing[0] !== "circuit" && delimiter !== " ");
}

/** Two circuits to start from, on nodes spread over the network. */
export function circuitsTemplate(nodeNames: readonly string[]): string {
  const node = (sixth: number): string => nodeNames[Math.floor((sixth * nodeNames.length) / 6)];
  return csvFile(
    ["circuit", "from", "to", "rate (KB/s)", "from_node", "to_node"],
    [
      ["alerts", "sensor1", "join", 2, node(0), null],
      ["alerts", "sensor2", "join", 2, node(2), null],
      ["alerts", "join", "dashboard", 1, null, node(4)],
      ["archive", "camera", "filter", 8, node(1), null],
      ["archive", "logs", "merge", 3, node(3), null],
      ["archive", "filter", "merge", 2, null, null],
      ["archive", "merge", "store", 4, null, node(5)],
    ],
  );
}
