import { basename, join } from "node:path";
import { type Command, Option } from "commander";
import { InputError } from "../../core/input-error.ts";
import { DEFAULT_TRANSIT_STUB, type MatrixSpec } from "../../core/network/network.ts";
import { DEFAULT_SEED } from "../../core/scenario.ts";
import { EXPERIMENTS } from "../../experiments/published/index.ts";
import { counted } from "../../formats/messages.ts";
import type { Context } from "../context.ts";
import { FORMATS, type Format } from "../figure/encode.ts";
import { choiceFlag, listFlag, seedsFlag } from "../flag-parsers.ts";
import { describeSeeds, toJson } from "../output.ts";
import { printWarnings } from "../progress.ts";
import { readInput } from "../read-input.ts";
import { indexPage, type Section, SKIPPED } from "../reproduce/index-page.ts";
import { reproducer } from "../reproduce/reproduction.ts";
import { crewFor, jobsOption } from "../threads.ts";
import { makeFolder, writeOutput } from "../write-output.ts";

const DEFAULT_SEEDS = 5;
const IDS = EXPERIMENTS.map(({ id }) => id);

interface Flags {
  out: string;
  matrix?: string;
  seeds: number;
  jobs?: number;
  only?: string[];
  format?: Format;
  json?: boolean;
}

export function addReproduce(program: Command, context: Context): void {
  program
    .command("reproduce")
    .description("Compute the published tables and plots, and set ours beside them.")
    .requiredOption("--out <dir>", "The folder for the CSV and SVG files, and index.html.")
    .option("--matrix <file>", "Measured latencies, for the experiments that ran on PlanetLab.")
    .option("--seeds <n>", "How many seeds each experiment runs over.", seedsFlag, DEFAULT_SEEDS)
    .option("--only <ids>", `Only these, separated by commas: ${IDS.join(", ")}.`, listFlag(choiceFlag(IDS)))
    .addOption(new Option("--format <format>", "Write each figure in this format too.").choices(FORMATS))
    .addOption(jobsOption())
    .option("--json", "Print one JSON document, with every table.")
    .action((flags: Flags) => reproduce(flags, context));
}

function readMatrix(file: string): { matrix: MatrixSpec; warnings: string[] } {
  const { scenario, warnings } = readInput(file);
  if (scenario.network.kind === "matrix") return { matrix: scenario.network, warnings };
  throw new InputError(`${file}: --matrix needs measured latencies, but this is a ${scenario.network.kind} network.`);
}

async function reproduce(
  { out, matrix: file, seeds, jobs, only, format = "svg", json }: Flags,
  context: Context,
): Promise<void> {
  const { matrix, warnings } = file === undefined ? { matrix: undefined, warnings: [] } : readMatrix(file);
  makeFolder(out);
  printWarnings(context, warnings);
  const tell = json ? context.err : context.out;
  // index.html shows the SVG files, so they are always written.
  const formats = [...new Set<Format>(["svg", format])];
  const sections: Section[] = [];
  const chosen = EXPERIMENTS.filter(({ id }) => only?.includes(id) ?? true);
  const possible = chosen.filter(({ needsMatrix }) => matrix || !needsMatrix);
  const crew = possible.length > 1 ? crewFor(context, matrix ?? DEFAULT_TRANSIT_STUB, jobs) : null;
  const resultOf = reproducer(possible, { seeds, formats, matrix }, crew, context);
  try {
    for (const experiment of chosen) {
      const { id, title, published } = experiment;
      if (!possible.includes(experiment)) {
        tell(`${title} (${id})\n  Skipped. ${SKIPPED}\n\n`);
        sections.push({ experiment, finding: null, artefacts: [] });
        continue;
      }
      const { finding, artefacts } = await resultOf(experiment);
      for (const { file, content } of artefacts) writeOutput(join(out, file), content);
      tell(json ? `${title} (${id}): done\n` : `${title} (${id})\n  Published: ${published}\n  Ours: ${finding}\n\n`);
      sections.push({ experiment, finding, artefacts });
    }
  } finally {
    crew?.dismiss();
  }

  const measured =
    file && matrix ? ` The measured matrix is ${basename(file)}, of ${counted(matrix.names.length, "node")}.` : "";
  const index = join(out, "index.html");
  writeOutput(index, indexPage(sections, `Our figures: ${describeSeeds(DEFAULT_SEED, seeds)}.${measured}`));
  context.out(json ? toJson({ seeds, index, experiments: sections.map(entryOf), warnings }) : `Open ${index}\n`);
}

function entryOf({ experiment: { id, title, published }, finding, artefacts }: Section): object {
  const tables = artefacts.flatMap(({ table }) => table ?? []);
  return { id, title, published, skipped: finding === null, finding, tables, files: artefacts.map(({ file }) => file) };
}
