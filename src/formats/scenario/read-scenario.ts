import type { CircuitSpec } from "../../core/circuits/circuit-spec.ts";
import { InputError } from "../../core/input-error.ts";
import type { NetworkSpec } from "../../core/network/network.ts";
import { LIMITS } from "../../core/parameters.ts";
import { DEFAULT_PLACEMENT, DEFAULT_SEED, type Scenario } from "../../core/scenario.ts";
import { isRecord } from "../json.ts";
import { grouped, quote } from "../messages.ts";
import { checkDocument } from "./check.ts";
import { checkWorkloads } from "./check-workloads.ts";
import { type OpenNetwork, readNetwork } from "./read-network.ts";
import type { SavedView } from "./saved-view.ts";
import { SCENARIO_VERSION, scenarioSchema } from "./schema.ts";
import { readTree } from "./tree-field.ts";

export interface ScenarioReading {
  scenario: Scenario;
  view?: SavedView;
  warnings: string[];
}

export function defaultScenario(network: NetworkSpec): Scenario {
  return {
    seed: DEFAULT_SEED,
    network,
    circuits: [],
    workload: null,
    placement: { ...DEFAULT_PLACEMENT },
    space: null,
  };
}

export function readScenario(document: unknown, openNetwork?: OpenNetwork, inFigure = false): ScenarioReading {
  if (!isRecord(document)) {
    const found = Array.isArray(document) ? "a list" : "a single value";
    throw new InputError(`this JSON is ${found}, but a scenario is an object with a "network".`);
  }
  // First, since a newer file may differ in any other way.
  if (typeof document.version === "number" && document.version > SCENARIO_VERSION) {
    throw new InputError(
      `version is ${document.version}, so a newer Tautline saved this file. ` +
        `This one reads version ${SCENARIO_VERSION}: update it to open the file.`,
    );
  }
  const { data, warnings } = checkDocument(scenarioSchema, document);
  const { seed, circuits, workload, placement, space, conditions, protocol, tree, placed, view } = data;
  checkIds(circuits);
  checkCircuitCount(data);
  // What Tautline saved has been open once, and must open again however long that takes.
  const wasSaved = inFigure || Boolean(placed ?? view);
  const network = readNetwork(data.network, openNetwork, wasSaved);
  const scenario: Scenario = { seed, network: network.spec, circuits, workload, placement, space };
  checkWorkloads(scenario, [], wasSaved);
  if (conditions) scenario.conditions = conditions;
  if (protocol) scenario.protocol = protocol;
  if (tree) scenario.tree = readTree(tree);
  if (placed) {
    const hosts = Object.entries(placed.hosts).map(([id, own]) => [id, own && new Map(Object.entries(own))] as const);
    scenario.placed = { ...placed, hosts: new Map(hosts) };
  }
  return { scenario, ...(view && { view }), warnings: [...warnings, ...network.warnings] };
}

export function checkCircuitCount({ circuits, workload }: Pick<Scenario, "circuits" | "workload">): void {
  const total = circuits.length + (workload?.count ?? 0);
  if (total > LIMITS.circuits) {
    const limit = grouped(LIMITS.circuits);
    throw new InputError(`circuits and workload.count come to ${grouped(total)} circuits, and the limit is ${limit}.`);
  }
}

function checkIds(circuits: CircuitSpec[]): void {
  const firstUse = new Map<string, number>();
  for (const [i, { id }] of circuits.entries()) {
    const first = firstUse.get(id);
    if (first !== undefined) {
      throw new InputError(`circuits[${i}].id is ${quote(id)}, which circuits[${first}] already uses.`);
    }
    firstUse.set(id, i);
  }
}
