import { extname } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { reportOf } from "../../core/simulation/run.ts";
import { Simulation } from "../../core/simulation/simulation.ts";
import { EXPORTS, type ExportName, exportText } from "../../formats/exports/export-text.ts";
import { idleSettings } from "../../formats/scenario/idle-settings.ts";
import { checkOutputs } from "../check-outputs.ts";
import type { Context } from "../context.ts";
import { toJson } from "../output.ts";
import { printWarnings } from "../progress.ts";
import { reportTable } from "../report-table.ts";
import { addScenarioFlags, blaming, loadScenario, type ScenarioFlags } from "../scenario-flags.ts";
import { writeOutput } from "../write-output.ts";

interface Export {
  path: string;
  what: ExportName;
}

type Flags = ScenarioFlags & { json?: boolean; placements?: Export; nodes?: Export };

export function addRun(program: Command, context: Context): void {
  addScenarioFlags(program.command("run").description("Place the circuits and print the metrics."))
    .option("--json", "Print one JSON document, with every circuit's hosts.")
    .option("--placements <file>", "Write each service’s host to a .json, .csv or .xml file.", exportFlag("placements"))
    .option("--nodes <file>", "Write each node’s coordinates and load to a .csv file.", exportFlag("nodes"))
    .action((file: string | undefined, flags: Flags) => run(file, flags, context));
}

/** The file's ending chooses the format. */
function exportFlag(subject: string): (path: string) => Export {
  const choices = EXPORTS.filter((name) => name.startsWith(subject));
  return (path) => {
    const what = choices.find((name) => extname(name) === extname(path).toLowerCase());
    if (!what) throw new InvalidArgumentError(`Its name must end in ${choices.map(extname).join(" or ")}.`);
    return { path, what };
  };
}

function run(file: string | undefined, flags: Flags, context: Context): void {
  const exports = [flags.placements, flags.nodes].filter((wanted) => wanted !== undefined);
  checkOutputs(
    exports.map(({ path }) => path),
    [file, flags.queries],
  );
  const { scenario, warnings, placed } = loadScenario(file, flags);
  warnings.push(...idleSettings(scenario, [scenario.placement.strategy]));
  const simulation = blaming(file, () => {
    const started = new Simulation({ ...scenario, placed });
    started.settle();
    return started;
  });
  const report = reportOf(simulation);
  for (const { path, what } of exports) writeOutput(path, exportText(simulation, what));
  printWarnings(context, warnings);
  context.out(flags.json ? toJson({ ...report, warnings }) : reportTable(scenario, report));
}
