import { InputError } from "../core/input-error.ts";
import { protocolObstacle } from "../core/overlay/settings.ts";
import { PARAMETERS } from "../core/parameters.ts";
import type { Scenario } from "../core/scenario.ts";
import { Groundwork } from "../core/simulation/groundwork.ts";
import { migrationSweep } from "../experiments/migration-sweep.ts";
import {
  DEFAULT_SECONDS,
  MIGRATION_COSTS,
  type MigrationPoint,
  MODES,
  type Mode,
  stabilityTable,
} from "../experiments/stability.ts";
import { describeUnrest, unrestOf } from "../experiments/unrest.ts";
import { figure, fixed } from "../figures/numbers.ts";
import { toCsv } from "../formats/csv.ts";
import { idleSettings } from "../formats/scenario/idle-settings.ts";
import type { Context } from "./context.ts";
import { aligned, type Column, RANGE_OVER_SEEDS } from "./metrics-table.ts";
import { describeSeeds, type OutputFlags, toJson } from "./output.ts";
import { printWarnings } from "./progress.ts";
import { blaming } from "./read-input.ts";
import { onEveryCore } from "./threads.ts";
import { type TimeFlags, withTimeFlags } from "./time-flags.ts";

export type MigrationFlags = TimeFlags & OutputFlags & { migrationCost?: number[]; mode?: Mode };

export async function sweepMigrationCost(
  file: string | undefined,
  { scenario: loaded, warnings }: { scenario: Scenario; warnings: string[] },
  flags: MigrationFlags,
  context: Context,
): Promise<void> {
  const { migrationCost: values = MIGRATION_COSTS, duration: seconds = DEFAULT_SECONDS, seeds, mode } = flags;
  const scenario = blaming(file, () => withTimeFlags(loaded, flags));
  const { network, placement, protocol, conditions } = scenario;
  const obstacle = protocolObstacle(placement);
  if (obstacle && mode === "protocol") throw new InputError(obstacle);
  if (obstacle && !mode) warnings.push(`Only the direct simulation was run. ${obstacle}`);
  warnings.push(...idleSettings(scenario, [placement.strategy], true));
  const modes = mode ? [mode] : MODES.filter((mode) => !obstacle || mode === "direct");
  const isMatrix = network.kind === "matrix";
  const unrest = unrestOf(conditions, { isMatrix, isTrace: isMatrix && network.trace !== undefined });
  const plan = { values, modes, seconds, seeds, unrest, protocol };
  const points = await onEveryCore(context, { label: "Sweeping", file, network, jobs: flags.jobs }, (outbox) =>
    migrationSweep(scenario, plan, new Groundwork(), undefined, outbox),
  );

  const changes = describeUnrest(unrest);
  printWarnings(context, warnings);
  if (flags.json) context.out(toJson(points.map((point) => ({ ...point, seconds, changes, warnings }))));
  else if (flags.csv) {
    context.err(`${changes}\n`);
    context.out(toCsv(...stabilityTable(points, seeds)));
  } else {
    const title = `${placement.strategy}, ${describeSeeds(scenario.seed, seeds)}, ${figure(seconds)} simulated seconds`;
    const note =
      "Usage is in KB/s · ms. It, the optimum of the moment and the circuits running are means over the run.";
    context.out(`${title}\n${changes}\n\n${aligned(columnsFor(seeds), points)}\n\n${note}\n`);
  }
}

function columnsFor(seeds: number): Column<MigrationPoint>[] {
  return [
    ["Mode", ({ mode }) => mode],
    [PARAMETERS.migrationCost.label, ({ migrationCost }) => String(migrationCost)],
    ["Migrations a minute", ({ metrics }) => figure(metrics.migrationsPerMinute)],
    ["Usage", ({ metrics }) => figure(metrics.networkUsage)],
    ["Over optimum", ({ metrics }) => fixed(metrics.usageOverOptimal, 3)],
    ...(seeds > 1 ? [RANGE_OVER_SEEDS] : []),
    ["Running", ({ metrics }) => figure(metrics.placed)],
  ];
}
