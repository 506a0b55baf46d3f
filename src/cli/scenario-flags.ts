import { type Command, InvalidArgumentError, Option } from "commander";
import { type Recipe, SHAPES } from "../core/circuits/circuit-spec.ts";
import { DEFAULT_TREE } from "../core/dissemination/tree-state.ts";
import { DEFAULT_TRANSIT_STUB } from "../core/network/network.ts";
import { PARAMETERS } from "../core/parameters.ts";
import { type Placed, type PlacementSettings, type Scenario, STRATEGY_NAMES } from "../core/scenario.ts";
import { inFile } from "../formats/messages.ts";
import type { OpenedFile } from "../formats/open-file.ts";
import { checkCircuitCount, defaultScenario } from "../formats/scenario/read-scenario.ts";
import { DEFAULT_WORKLOAD } from "../formats/scenario/schema.ts";
import { addNetworkFlags, type NetworkFlags, readOptions } from "./network-flags.ts";
import { limitFlag, listFlag, numberFlag } from "./number-flag.ts";
import { readInput } from "./read-input.ts";
import { readQueries } from "./read-queries.ts";
import { keepsHosts, undrawn } from "./saved-scene.ts";

export interface ScenarioFlags
  extends NetworkFlags,
    Partial<Recipe>,
    Partial<Omit<PlacementSettings, "loadMax" | "linkMax">> {
  circuits?: number;
  loadMax?: number | "none";
  linkMax?: number | "none";
  seed?: number;
  seeds?: number;
  queries?: string;
}

/** Each is a parameter's name, with what stands for its value in the help. */
const NUMBERS = {
  circuits: "n",
  producers: "n",
  producerRate: "KB/s",
  selectivity: "share",
  maxProducerDistance: "share",
  popularQueries: "n",
  loadMax: "n",
  linkMax: "KB/s",
  loadWeight: "ms",
  k: "n",
  migrationCost: "share",
  seed: "n",
} as const;

const RECIPE = ["shape", "producers", "producerRate", "selectivity", "maxProducerDistance", "popularQueries"] as const;
const PLACEMENT = ["strategy", "share", "k", "migrationCost", "loadWeight", "fallback", "median"] as const;

export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

/** The argument and flags of every command that places circuits. Those named in `lists` take several values. */
export function addScenarioFlags(command: Command, lists: readonly string[] = []): Command {
  const strategy = lists.includes("strategy")
    ? new Option("--strategy <names>", "Only these strategies, separated by commas.").argParser(listFlag(strategyFlag))
    : new Option("--strategy <name>", "How hosts are chosen.").choices(STRATEGY_NAMES);
  command
    .argument(
      "[file]",
      "A scenario, an exported figure or a network file. Without one, the default transit-stub network.",
    )
    .addOption(strategy)
    .addOption(new Option("--shape <shape>", "The shape of generated circuits.").choices(SHAPES));
  for (const name of Object.keys(NUMBERS) as (keyof typeof NUMBERS)[]) {
    const parameter = PARAMETERS[name];
    const isLimit = name === "loadMax" || name === "linkMax";
    const isList = lists.includes(name);
    const parse: (text: string) => unknown = isLimit ? limitFlag(parameter) : numberFlag(parameter);
    command.option(
      `${flagOf(name)} <${NUMBERS[name]}${isList ? ",…" : ""}>`,
      `${parameter.help}${isLimit ? ' "none" lifts the limit.' : ""}`,
      isList ? listFlag(parse) : parse,
    );
  }
  return addNetworkFlags(command)
    .option("--queries <file>", "Add the circuits of a CSV of links, or of another scenario.")
    .option("--capacity <node=n>", "One node’s own Load_max. Repeat it for more nodes.", capacityFlag)
    .option("--share", "Add multicast services for shared producers, and reuse operators.")
    .option("--no-share", "Do not, whatever the file says.")
    .option("--median", "Springs seek the weighted median (Weber) point, in place of the mean.")
    .option("--no-median", "They seek the mean, whatever the file says.")
    .option("--fallback", "A baseline whose node has no room takes the nearest that has.")
    .option("--no-fallback", "It rejects the circuit instead.");
}

function strategyFlag(text: string): string {
  const name = STRATEGY_NAMES.find((name) => name === text.trim());
  if (!name) throw new InvalidArgumentError(`Allowed choices are ${STRATEGY_NAMES.join(", ")}.`);
  return name;
}

function capacityFlag(text: string, earlier?: Record<string, number>): Record<string, number> {
  const split = text.lastIndexOf("=");
  if (split < 1) throw new InvalidArgumentError("It must be a node’s name and a number, as in Tokyo=4.");
  return { ...earlier, [text.slice(0, split).trim()]: numberFlag(PARAMETERS.capacity)(text.slice(split + 1)) };
}

function given<Name extends keyof ScenarioFlags>(
  flags: ScenarioFlags,
  names: readonly Name[],
): Pick<ScenarioFlags, Name> {
  const entries = names.filter((name) => flags[name] !== undefined).map((name) => [name, flags[name]]);
  return Object.fromEntries(entries);
}

/** Runs `work`, naming the file, if there is one, in any complaint. */
export function blaming<Result>(file: string | undefined, work: () => Result): Result {
  return file === undefined ? work() : inFile(file, work);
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
  const {
    scenario: saved,
    warnings,
    view,
    figure,
  }: Omit<OpenedFile, "kind"> = file === undefined
    ? { scenario: defaultScenario(DEFAULT_TRANSIT_STUB), warnings: [] }
    : readInput(file, readOptions(flags));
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
