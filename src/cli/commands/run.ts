import type { Command } from "commander";
import { runScenario } from "../../core/simulation/run.ts";
import { idleSettings } from "../../formats/scenario/idle-settings.ts";
import type { Context } from "../context.ts";
import { toJson } from "../output.ts";
import { printWarnings } from "../progress.ts";
import { reportTable } from "../report-table.ts";
import { addScenarioFlags, blaming, loadScenario, type ScenarioFlags } from "../scenario-flags.ts";

export function addRun(program: Command, context: Context): void {
  addScenarioFlags(program.command("run").description("Place the circuits and print the metrics."))
    .option("--json", "Print one JSON document, with every circuit's hosts.")
    .action((file: string | undefined, flags: ScenarioFlags & { json?: boolean }) => {
      const { scenario, warnings } = loadScenario(file, flags);
      warnings.push(...idleSettings(scenario, [scenario.placement.strategy]));
      const report = blaming(file, () => runScenario(scenario));
      printWarnings(context, warnings);
      context.out(flags.json ? toJson({ ...report, warnings }) : reportTable(scenario, report));
    });
}
