import { type Command, Option } from "commander";
import { PARAMETERS } from "../../core/parameters.ts";
import { SWEPT, type Swept } from "../../experiments/results.ts";
import { MODES } from "../../experiments/stability.ts";
import { withSwept } from "../../experiments/sweep.ts";
import { wholeSweep } from "../../experiments/whole-sweep.ts";
import { idleSettings } from "../../formats/scenario/idle-settings.ts";
import { checkCircuitCount } from "../../formats/scenario/read-scenario.ts";
import type { Context } from "../context.ts";
import { numberFlag } from "../flag-parsers.ts";
import { loadScenario } from "../load-scenario.ts";
import { metricsCsv, metricsTable } from "../metrics-table.ts";
import { addOutputFlags, describeSeeds, type OutputFlags, toJson } from "../output.ts";
import { printWarnings, unrunProtocol } from "../progress.ts";
import { addScenarioFlags, flagOf, type ScenarioFlags, sweptBy } from "../scenario-flags.ts";
import { type MigrationFlags, sweepMigrationCost } from "../sweep-migration-cost.ts";
import { onEveryCore } from "../threads.ts";
import { addTimeFlags, TIME_FLAGS } from "../time-flags.ts";

const DEFAULT_WITHIN_PERCENT = 5;

const SETTINGS = [...SWEPT, "migrationCost"] as const;
type Setting = (typeof SETTINGS)[number];

type Lists = Partial<Record<Swept, (number | "none")[]>>;
type Flags = Omit<ScenarioFlags, Setting> &
  Lists &
  MigrationFlags &
  OutputFlags & { over?: string; within?: number; bestPossible: boolean };

const nameOf = (swept: Setting): string => flagOf(swept).slice(2);

export function addSweep(program: Command, context: Context): void {
  const command = program
    .command("sweep")
    .description("Run once for each value of a setting, as in --load-max 5,10,20.");
  addOutputFlags(addScenarioFlags(command, SETTINGS))
    .addOption(
      new Option(
        "--over <setting>",
        "What to sweep, where no flag lists values; they are then chosen for you.",
      ).choices(SETTINGS.map(nameOf)),
    )
    .option(
      "--within <percent>",
      `Find the lowest Load_max that stays this near the unlimited usage (default: ${DEFAULT_WITHIN_PERCENT}).`,
      numberFlag({ min: 0, max: 10_000, integer: false }),
    )
    .option("--no-best-possible", "Skip the exact bound under each Load_max, which is slow for very many circuits.")
    .optionsGroup("For a sweep of migration cost:")
    .addOption(new Option("--mode <mode>", "Only the direct simulation, or only the protocol.").choices(MODES));
  addTimeFlags(command).action((file: string | undefined, flags: Flags) => sweep(file, flags, context));
}

async function sweep(file: string | undefined, flags: Flags, context: Context): Promise<void> {
  const swept = sweptBy(SETTINGS, flags, flags.over) ?? "loadMax";
  const single = Object.fromEntries(SETTINGS.map((name) => [name, name === swept ? undefined : flags[name]?.[0]]));
  const { scenario, warnings } = loadScenario(file, { ...flags, ...single } as ScenarioFlags);
  if (swept !== "loadMax" && flags.within !== undefined) warnings.push("--within has no effect: it is for Load_max.");
  if (swept === "migrationCost") {
    await sweepMigrationCost(file, { scenario, warnings }, flags, context);
    return;
  }
  for (const name of [...TIME_FLAGS, "mode"] as const)
    if (flags[name] !== undefined) warnings.push(`${flagOf(name)} has no effect: it is for a sweep of migration cost.`);
  const values = flags[swept]?.map((value) => (value === "none" ? null : value));
  const furthest = withSwept(scenario, swept, values ? Math.max(...values.map(Number)) : 1);
  warnings.push(...idleSettings(furthest, [scenario.placement.strategy]), ...unrunProtocol(scenario));
  if (swept === "maxProducerDistance" && !scenario.workload) {
    warnings.push(`${flagOf(swept)} has no effect: add --circuits to generate some.`);
  }

  const { seeds, within: withinPercent = DEFAULT_WITHIN_PERCENT, bestPossible: bounded } = flags;
  const job = { label: "Sweeping", file, network: scenario.network, jobs: flags.jobs };
  const { points, threshold } = await onEveryCore(context, job, (outbox) => {
    checkCircuitCount(furthest);
    return wholeSweep(scenario, { swept, values, seeds, withinPercent, bounded }, outbox);
  });
  const answer = threshold ? `${threshold.sentence}\n` : "";
  const rows = points.map((point) => ({ ...point, key: point.value ?? "none" }));

  printWarnings(context, warnings);
  if (flags.json || flags.csv) context.err(answer);
  if (flags.json)
    context.out(toJson(points.map(({ value, ...point }) => ({ [swept]: value, ...point, threshold, warnings }))));
  else if (flags.csv) context.out(metricsCsv(swept, rows, seeds));
  else {
    const title = `${scenario.placement.strategy}, ${describeSeeds(scenario.seed, seeds)}\n\n`;
    context.out(title + metricsTable(PARAMETERS[swept].label, rows, seeds) + (answer && `\n${answer}`));
  }
}
