import { basename, extname } from "node:path";
import type { Command } from "commander";
import { withSwept } from "../../experiments/sweep.ts";
import { composeFigure } from "../../figures/paper/compose.ts";
import { describeFigure } from "../../figures/paper/describe.ts";
import { isTreeKind } from "../../figures/paper/figure-spec.ts";
import { Studio } from "../../figures/paper/prepare.ts";
import { csvFile } from "../../formats/exports/csv-file.ts";
import { figureMetadata } from "../../formats/figure/index.ts";
import { checkCircuitCount } from "../../formats/scenario/read-scenario.ts";
import { writeScenario } from "../../formats/scenario/write-scenario.ts";
import { checkOutputs } from "../check-outputs.ts";
import type { Context } from "../context.ts";
import { encodeFigure } from "../figure/encode.ts";
import { addFigureFlags, type FigureFlags, LISTED } from "../figure/flags.ts";
import { panelsFor } from "../figure/panels.ts";
import { flaggedSpec, savedViewOf, specOfView } from "../figure/spec.ts";
import { unheeded } from "../figure/warnings.ts";
import { loadScenario } from "../load-scenario.ts";
import { printWarnings, unrunProtocol, withProgress } from "../progress.ts";
import { blaming } from "../read-input.ts";
import type { ScenarioFlags } from "../scenario-flags.ts";
import { writeOutput } from "../write-output.ts";

export function addFigure(program: Command, context: Context): void {
  addFigureFlags(program.command("figure").description("Draw a figure for a paper, as SVG, PDF or PNG.")).action(
    (file: string | undefined, flags: FigureFlags) => drawFigure(file, flags, context),
  );
}

async function drawFigure(file: string | undefined, flags: FigureFlags, context: Context): Promise<void> {
  const { path, format } = flags.out;
  const beside = flags.submission ? `${path.slice(0, -extname(path).length)}.scenario.json` : undefined;
  checkOutputs(
    [path, beside, flags.csv].filter((output) => output !== undefined),
    [file, flags.queries],
  );
  // One value sets the scenario, and several set the panels.
  const single = Object.fromEntries(
    LISTED.map((name) => [name, flags[name]?.length === 1 ? flags[name][0] : undefined]),
  );
  // The kinds that belong to one workspace choose it. The two views follow the file.
  const ofCircuits = flags.kind?.some((kind) => kind === "cdf" || kind === "sweep");
  const workspace = flags.kind?.some(isTreeKind) ? "tree" : ofCircuits ? "circuits" : "saved";
  const loaded = loadScenario(file, { ...flags, ...single } as ScenarioFlags, { redrawing: !flags.kind, workspace });
  const scenario = { ...loaded.scenario, placed: loaded.placed };
  const own = loaded.figure ?? specOfView(loaded.view);
  const spec = flaggedSpec(own, panelsFor(flags, own.panels, scenario), flags);

  const data = blaming(file, () => {
    for (const panel of spec.panels) {
      if (panel.kind === "sweep" && panel.values) {
        checkCircuitCount(withSwept(scenario, panel.swept, Math.max(...panel.values)));
      }
    }
    return withProgress(context, "Drawing", new Studio(scenario).prepare(spec.panels));
  });
  const { loadFonts, glyphWarnings } = await import("../../figures/write/fonts.ts");
  const fonts = await loadFonts();
  const composed = composeFigure(spec, data, fonts.measure);
  const { figure } = composed;
  const isNamed = file !== undefined && !loaded.figure && scenario.network.kind !== "transit-stub";
  const title = loaded.view?.title ?? (isNamed ? basename(file) : null);
  const { caption, description, latex, bibtex, table } = describeFigure(spec, composed, data, scenario, title);
  const view = savedViewOf(spec, composed, title, scenario.tree?.on ?? false);
  const metadata = beside ? undefined : figureMetadata(scenario, view, spec);

  writeOutput(path, await encodeFigure(figure, format, { fonts, metadata, description, dpi: spec.dpi }));
  if (beside) writeOutput(beside, writeScenario(scenario, view).join(""));
  if (flags.csv) writeOutput(flags.csv, csvFile(table.columns, table.rows));
  printWarnings(context, [
    ...new Set([
      ...loaded.warnings,
      ...unrunProtocol(scenario),
      ...unheeded(flags, spec, scenario, data, figure),
      ...composed.warnings,
      ...glyphWarnings(figure, fonts),
    ]),
  ]);
  if (flags.caption) context.out(`${[caption, description, latex(basename(path)).trimEnd(), bibtex].join("\n\n")}\n`);
}
