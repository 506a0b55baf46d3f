import { type Command, Option } from "commander";
import { SHAPES, type Shape } from "../core/circuits/circuit-spec.ts";
import { DEFAULT_TRANSIT_STUB } from "../core/network/network.ts";
import { PARAMETERS } from "../core/parameters.ts";
import { type Scenario, STRATEGY_NAMES, type StrategyName } from "../core/scenario.ts";
import { defaultScenario } from "../formats/scenario/read-scenario.ts";
import { DEFAULT_WORKLOAD } from "../formats/scenario/schema.ts";
import { numberFlag } from "./number-flag.ts";
import { readInput } from "./read-input.ts";

export interface ScenarioFlags {
  strategy?: StrategyName;
  circuits?: number;
  shape?: Shape;
  loadMax?: number | "none";
  seed?: number;
  k?: number;
  migrationCost?: number;
}

/** The argument and flags of every command that places circuits. */
export function addScenarioFlags(command: Command): Command {
  const { circuits, loadMax, seed, k, migrationCost } = PARAMETERS;
  return command
    .argument("[file]", "A scenario or a latency matrix. Without one, the default transit-stub network.")
    .addOption(new Option("--strategy <name>", "How hosts are chosen.").choices(STRATEGY_NAMES))
    .option("--circuits <n>", circuits.help, numberFlag(circuits))
    .addOption(new Option("--shape <shape>", "The shape of generated circuits.").choices(SHAPES))
    .option("--load-max <n>", `${loadMax.help} "none" lifts the limit.`, (text) =>
      text === "none" ? text : numberFlag(loadMax)(text),
    )
    .option("--seed <n>", seed.help, numberFlag(seed))
    .option("--k <n>", k.help, numberFlag(k))
    .option("--migration-cost <share>", migrationCost.help, numberFlag(migrationCost));
}

/** The file's scenario, with the flags laid over it. */
export function loadScenario(
  file: string | undefined,
  flags: ScenarioFlags,
): { scenario: Scenario; warnings: string[] } {
  const { scenario, warnings } =
    file === undefined ? { scenario: defaultScenario(DEFAULT_TRANSIT_STUB), warnings: [] } : readInput(file);
  const { placement, workload, circuits } = scenario;
  const count = flags.circuits ?? workload?.count ?? (circuits.length === 0 ? DEFAULT_WORKLOAD.count : undefined);
  const shape = flags.shape ?? workload?.shape ?? DEFAULT_WORKLOAD.shape;
  const idle = flags.shape && count === undefined ? ["--shape has no effect: add --circuits to generate some."] : [];
  return {
    scenario: {
      ...scenario,
      seed: flags.seed ?? scenario.seed,
      workload: count === undefined ? null : { shape, count },
      placement: {
        ...placement,
        strategy: flags.strategy ?? placement.strategy,
        loadMax: flags.loadMax === "none" ? null : (flags.loadMax ?? placement.loadMax),
        k: flags.k ?? placement.k,
        migrationCost: flags.migrationCost ?? placement.migrationCost,
      },
    },
    warnings: [...warnings, ...idle],
  };
}
