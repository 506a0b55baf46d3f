import type { Command } from "commander";
import { reportOf } from "../../core/simulation/run.ts";
import { Simulation } from "../../core/simulation/simulation.ts";
import { idleSettings } from "../../formats/scenario/idle-settings.ts";
import { checkOutputs } from "../check-outputs.ts";
import type { Context } from "../context.ts";
import { loadScenario } from "../load-scenario.ts";
import { toJson } from "../output.ts";
import { printWarnings, unrunProtocol } from "../progress.ts";
import { blaming } from "../read-input.ts";
import { reportTable } from "../report-table.ts";
import { addExportFlags, type ExportFlags, exportsOf, writeExports } from "../run-exports.ts";
import { addScenarioFlags, type ScenarioFlags } from "../scenario-flags.ts";

type Flags = ScenarioFlags & ExportFlags & { json?: boolean };

export function addRun(program: Command, context: Context): void {
  const command = addScenarioFlags(program.command("run").description("Place the circuits and print the metrics."));
  addExportFlags(command.option("--json", "Print one JSON document, with every circuit's hosts.")).action(
    (file: string | undefined, flags: Flags) => run(file, flags, context),
  );
}

function run(file: string | undefined, flags: Flags, context: Context): void {
  checkOutputs(
    exportsOf(flags).map(({ path }) => path),
    [file, flags.queries],
  );
  const { scenario, warnings, placed } = loadScenario(file, flags);
  warnings.push(...idleSettings(scenario, [scenario.placement.strategy]));
  warnings.push(...unrunProtocol(scenario));
  const simulation = blaming(file, () => {
    const started = new Simulation({ ...scenario, protocol: undefined, placed });
    started.settle();
    return started;
  });
  const report = reportOf(simulation);
  writeExports(simulation, flags);
  printWarnings(context, warnings);
  context.out(flags.json ? toJson({ ...report, warnings }) : reportTable(scenario, report));
}
