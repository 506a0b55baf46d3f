import type * as z from "zod";
import { InputError } from "../core/input-error.ts";
import type { Report } from "../core/metrics/report.ts";
import { networkSize } from "../core/network/build-network.ts";
import type { Strategy } from "../core/placement/strategy.ts";
import { type Scenario, STRATEGY_NAMES, type StrategyName } from "../core/scenario.ts";
import { Groundwork } from "../core/simulation/groundwork.ts";
import { reportOf } from "../core/simulation/run.ts";
import { Simulation } from "../core/simulation/simulation.ts";
import { openFile } from "../formats/open-file.ts";
import { readScenario } from "../formats/scenario/read-scenario.ts";
import type { scenarioSchema } from "../formats/scenario/schema.ts";

/** A scenario as its JSON file has it. */
export type ScenarioDocument = z.input<typeof scenarioSchema>;

interface Reading {
  scenario: Scenario;
  /** Every repair, and every field that was ignored. */
  warnings: string[];
}

/** Checks a scenario, and fills in its defaults. */
export function read(document: ScenarioDocument): Reading {
  const { scenario, warnings } = readScenario(document);
  return { scenario, warnings };
}

/** The same for any file that the page opens: a network, a scenario or an exported figure. */
export function open(name: string, bytes: Uint8Array): Reading {
  const { scenario, warnings } = openFile(name, bytes);
  return { scenario, warnings };
}

/** Places the circuits, and reports as `tautline run --json` does. With a strategy, saved hosts are set aside. */
export function run(scenario: Scenario, strategy?: StrategyName | Strategy): Report {
  return runOn(new Groundwork(), scenario, strategy);
}

/** Each strategy on the same network and circuits. */
export function compare<Name extends string>(
  scenario: Scenario,
  strategies: Record<Name, StrategyName | Strategy>,
): Record<Name, Report> {
  const groundwork = new Groundwork();
  const entries = Object.entries<StrategyName | Strategy>(strategies);
  const reports = entries.map(([name, strategy]) => [name, runOn(groundwork, scenario, strategy)]);
  return Object.fromEntries(reports);
}

function runOn(groundwork: Groundwork, scenario: Scenario, strategy?: StrategyName | Strategy): Report {
  if (typeof strategy === "string" && !STRATEGY_NAMES.includes(strategy))
    throw new InputError(`There is no strategy "${strategy}". The strategies are ${STRATEGY_NAMES.join(", ")}.`);
  const own = typeof strategy === "object" ? strategy : null;
  const placement = { ...scenario.placement, strategy: typeof strategy === "string" ? strategy : "refined" };
  const fresh = { ...scenario, placed: undefined, placement, space: scenario.space ?? own?.space ?? null };
  groundwork.ownStrategy = own && checked(own, networkSize(scenario.network));
  const simulation = new Simulation(strategy ? (fresh as Scenario) : scenario, groundwork);
  simulation.settle();
  return reportOf(simulation);
}

/** A wrong answer would otherwise surface far away, as a metric that is not a number. */
function checked(strategy: Strategy, size: number): Strategy {
  return {
    ...strategy,
    choose(task, room, knowledge) {
      const choice = strategy.choose(task, room, knowledge);
      const isNode = (node: number): boolean => Number.isInteger(node) && node >= 0 && node < size;
      if (choice && !(choice.hosts.length === task.operators.length && choice.hosts.every(isNode))) {
        const wanted = `a node from 0 to ${size - 1} for each of ${task.operators.length} operators`;
        throw new InputError(`The strategy chose [${choice.hosts}], but must give ${wanted}, or null.`);
      }
      return choice;
    },
  };
}
