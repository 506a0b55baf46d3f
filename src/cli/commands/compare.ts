import type { Command } from "commander";
import { strategiesFor } from "../../core/placement/strategies.ts";
import type { Scenario, StrategyName } from "../../core/scenario.ts";
import { Groundwork } from "../../core/simulation/groundwork.ts";
import { runStrategies } from "../../experiments/compare.ts";
import { isEntangled } from "../../figures/strategy-label.ts";
import { idleSettings } from "../../formats/scenario/idle-settings.ts";
import type { Context } from "../context.ts";
import { loadScenario } from "../load-scenario.ts";
import { metricsCsv, metricsTable } from "../metrics-table.ts";
import { addOutputFlags, describeSeeds, type OutputFlags, toJson } from "../output.ts";
import { printWarnings, unrunProtocol } from "../progress.ts";
import { addScenarioFlags, type ScenarioFlags } from "../scenario-flags.ts";
import { onEveryCore } from "../threads.ts";

type Flags = Omit<ScenarioFlags, "strategy"> & OutputFlags & { strategy?: StrategyName[] };

export function addCompare(program: Command, context: Context): void {
  const command = program.command("compare").description("Run every strategy on the same circuits.");
  addOutputFlags(addScenarioFlags(command, ["strategy"])).action(
    async (file: string | undefined, { strategy: chosen, ...flags }: Flags) => {
      const { scenario, warnings } = loadScenario(file, flags);
      const strategies = [...new Set(chosen ?? strategiesFor(scenario.network))];
      warnings.push(...idleSettings(scenario, strategies), ...unrunProtocol(scenario));
      const job = { label: "Comparing", file, network: scenario.network, jobs: flags.jobs };
      const results = await onEveryCore(context, job, (outbox) =>
        runStrategies(scenario, strategies, flags.seeds, new Groundwork(), outbox),
      );
      const rows = results.map(({ strategy, metrics, low, high }) => ({ key: strategy, metrics, low, high }));
      const notes = notesOn(scenario, strategies, chosen === undefined);

      printWarnings(context, warnings);
      if (flags.json || flags.csv) context.err(notes.map((note) => `note: ${note}\n`).join(""));
      if (flags.json)
        context.out(toJson(Object.fromEntries(rows.map(({ key, ...row }) => [key, { ...row, warnings }]))));
      else if (flags.csv) context.out(metricsCsv("strategy", rows, flags.seeds));
      else {
        const title = `Strategies on the same circuits, ${describeSeeds(scenario.seed, flags.seeds)}\n\n`;
        context.out(title + metricsTable("Strategy", rows, flags.seeds) + notes.map((note) => `${note}\n`).join(""));
      }
    },
  );
}

function notesOn({ placement, network }: Scenario, strategies: StrategyName[], all: boolean): string[] {
  const hasLinks = network.kind !== "matrix";
  return [
    ...(all && !hasLinks ? ["ip-multicast is left out: a matrix has no routes for it to follow."] : []),
    ...(strategies.includes("optimal") && isEntangled(placement, !hasLinks)
      ? ["Under limits or sharing, optimal places circuits in order of arrival, and is no longer a bound."]
      : []),
  ];
}
