import type { Command } from "commander";
import type { Report } from "../../core/metrics/report.ts";
import { runScenario } from "../../core/simulation/run.ts";
import { inFile } from "../../formats/messages.ts";
import { checkCircuitCount } from "../../formats/scenario/read-scenario.ts";
import type { Context } from "../context.ts";
import { reportTable } from "../report-table.ts";
import { addScenarioFlags, loadScenario, type ScenarioFlags } from "../scenario-flags.ts";

export function addRun(program: Command, context: Context): void {
  addScenarioFlags(program.command("run").description("Place the circuits and print the metrics."))
    .option("--json", "Print one JSON document, with every circuit's hosts.")
    .action((file: string | undefined, flags: ScenarioFlags & { json?: boolean }) => {
      const { scenario, warnings } = loadScenario(file, flags);
      const place = (): Report => {
        checkCircuitCount(scenario);
        return runScenario(scenario);
      };
      const report = file === undefined ? place() : inFile(file, place);
      // Only now, so that a refused run prints one message and nothing else.
      for (const warning of warnings) context.err(`warning: ${warning}\n`);
      context.out(flags.json ? `${JSON.stringify({ ...report, warnings }, null, 2)}\n` : reportTable(scenario, report));
    });
}
