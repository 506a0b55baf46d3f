import type { Command } from "commander";
import { runOverlay, SERIES_COLUMNS } from "../../experiments/overlay-run.ts";
import { DEFAULT_SECONDS } from "../../experiments/stability.ts";
import { toCsv } from "../../formats/csv.ts";
import { counted } from "../../formats/messages.ts";
import { idleSettings } from "../../formats/scenario/idle-settings.ts";
import { checkOutputs } from "../check-outputs.ts";
import type { Context } from "../context.ts";
import { numberFlag } from "../flag-parsers.ts";
import { loadScenario } from "../load-scenario.ts";
import { toJson } from "../output.ts";
import { overlayLines } from "../overlay-lines.ts";
import { printWarnings, withProgress } from "../progress.ts";
import { blaming } from "../read-input.ts";
import { reportTable } from "../report-table.ts";
import { addExportFlags, type ExportFlags, exportsOf, writeExports } from "../run-exports.ts";
import { addScenarioFlags, type ScenarioFlags } from "../scenario-flags.ts";
import { addTimeFlags, type TimeFlags, withTimeFlags } from "../time-flags.ts";
import { writeOutput } from "../write-output.ts";

type Flags = ScenarioFlags & TimeFlags & ExportFlags & { fail?: number; series?: string; json?: boolean };

export function addOverlay(program: Command, context: Context): void {
  const command = program.command("overlay").description("Run the protocol, in which there is no coordinator.");
  addTimeFlags(command)
    .option(
      "--fail <share>",
      "Stop this share of the nodes, halfway through.",
      numberFlag({ min: 0, max: 1, integer: false }),
    )
    .option("--series <file>", "Write a row for each simulated second to a CSV file.")
    .option("--json", "Print one JSON document, with every circuit's hosts.");
  addExportFlags(addScenarioFlags(command)).action((file: string | undefined, flags: Flags) =>
    overlay(file, flags, context),
  );
}

function overlay(file: string | undefined, flags: Flags, context: Context): void {
  const { duration: seconds = DEFAULT_SECONDS, fail = 0, series: path } = flags;
  checkOutputs(
    [...exportsOf(flags).map(({ path }) => path), ...(path === undefined ? [] : [path])],
    [file, flags.queries],
  );
  const { scenario: loaded, warnings, placed } = loadScenario(file, flags);
  warnings.push(...idleSettings(loaded, [loaded.placement.strategy], true));
  const scenario = blaming(file, () => withTimeFlags({ ...loaded, placed }, flags));
  const { report, series, simulation } = blaming(file, () =>
    withProgress(context, "Running the overlay", runOverlay(scenario, { seconds, fail, series: path !== undefined })),
  );
  const { nodes } = report.network;
  if (fail > 0 && Math.round(fail * nodes) === 0)
    warnings.push(`--fail has no effect: ${fail} of ${counted(nodes, "node")} rounds to none.`);
  if (report.waiting > 0)
    warnings.push(`The run ended with ${counted(report.waiting, "circuit")} still looking for hosts.`);

  writeExports(simulation, flags);
  const rows = series.map((moment) => SERIES_COLUMNS.map((name) => moment[name]));
  if (path !== undefined) writeOutput(path, toCsv([...SERIES_COLUMNS], rows));
  printWarnings(context, warnings);
  context.out(
    flags.json ? toJson({ ...report, warnings }) : reportTable(scenario, report, overlayLines(scenario, report)),
  );
}
