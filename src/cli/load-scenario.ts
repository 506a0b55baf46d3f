import { DEFAULT_TREE } from "../core/dissemination/tree-state.ts";
import { DEFAULT_TRANSIT_STUB } from "../core/network/network.ts";
import type { Placed, Scenario } from "../core/scenario.ts";
import type { OpenedFile } from "../formats/open-file.ts";
import { checkCircuitCount, defaultScenario } from "../formats/scenario/read-scenario.ts";
import { DEFAULT_WORKLOAD, RECIPE } from "../formats/scenario/schema.ts";
import { type NetworkFlags, readOptions } from "./network-flags.ts";
import { blaming, readInput } from "./read-input.ts";
import { readQueries } from "./read-queries.ts";
import { keepsHosts, undrawn } from "./saved-scene.ts";

import { flagOf, type ScenarioFlags } from "./scenario-flags.ts";

const PLACEMENT = ["strategy", "share", "k", "migrationCost", "loadWeight", "fallback", "median"] as const;

/** The file as it is or, with none, the default network. */
export function readScene(file: string | undefined, flags: NetworkFlags): Omit<OpenedFile, "kind"> {
  if (file !== undefined) return readInput(file, readOptions(flags));
  return { scenario: defaultScenario(DEFAULT_TRANSIT_STUB), warnings: [] };
}

interface LoadOptions {
  redrawing?: boolean;
  /** Which is on. A tree that is off is kept, but never grown. */
  workspace?: "circuits" | "tree" | "saved";
}

/** The file's scenario, with the flags laid over it. Saved hosts come apart, and only if the flags leave them valid. */
export function loadScenario(
  file: string | undefined,
  flags: ScenarioFlags,
  { redrawing = false, workspace = "circuits" }: LoadOptions = {},
): Omit<OpenedFile, "kind" | "inspection"> & { placed?: Placed } {
  const { scenario: saved, warnings, view, figure } = readScene(file, flags);
  const { placed, ...base } = saved;
  const { placement, workload } = base;
  const seed = flags.seed ?? base.seed;
  const own = seed !== base.seed || (flags.seeds ?? 1) > 1 ? base.circuits.map(undrawn) : base.circuits;
  const added = readQueries(flags.queries, base);
  const circuits = [...own, ...added.circuits];
  const on = workspace === "saved" ? (base.tree?.on ?? false) : workspace === "tree";
  const tree = base.tree ?? (on ? DEFAULT_TREE : undefined);
  // A figure of a network with no circuits is drawn again with none.
  const needsSome = circuits.length === 0 && !on && !(redrawing && figure);
  const count = flags.circuits ?? workload?.count ?? (needsSome ? DEFAULT_WORKLOAD.count : undefined);
  const recipe = given(flags, RECIPE);
  const limit = (name: "loadMax" | "linkMax"): number | null => {
    const flag = flags[name];
    return flag === "none" ? null : (flag ?? placement[name]);
  };
  const scenario: Scenario = {
    ...base,
    // Another seed draws other links and content, on which the saved search says nothing.
    ...(tree && { tree: { ...tree, on, grown: seed === base.seed ? tree.grown : undefined } }),
    seed,
    circuits,
    workload: count === undefined ? null : { ...DEFAULT_WORKLOAD, ...workload, ...recipe, count },
    placement: {
      ...placement,
      ...given(flags, PLACEMENT),
      loadMax: limit("loadMax"),
      linkMax: limit("linkMax"),
      capacity: { ...placement.capacity, ...flags.capacity },
    },
  };
  blaming(file, () => checkCircuitCount(scenario));
  const idle = count === undefined ? Object.keys(recipe) : [];
  return {
    scenario,
    view,
    figure,
    placed: keepsHosts(base, scenario) ? placed : undefined,
    warnings: [
      ...warnings,
      ...added.warnings,
      ...idle.map((name) => `${flagOf(name)} has no effect: add --circuits to generate some.`),
    ],
  };
}

function given<Name extends keyof ScenarioFlags>(
  flags: ScenarioFlags,
  names: readonly Name[],
): Pick<ScenarioFlags, Name> {
  const entries = names.filter((name) => flags[name] !== undefined).map((name) => [name, flags[name]]);
  return Object.fromEntries(entries);
}
