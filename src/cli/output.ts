import { type Command, Option } from "commander";
import { seedsFlag } from "./flag-parsers.ts";
import { jobsOption } from "./threads.ts";

export interface OutputFlags {
  seeds: number;
  jobs?: number;
  json?: boolean;
  csv?: boolean;
}

/** The flags of the commands that print a row for each of several runs. */
export function addOutputFlags(command: Command): Command {
  return command
    .option("--seeds <n>", "Repeat over this many seeds, counting up from --seed.", seedsFlag, 1)
    .addOption(jobsOption())
    .option("--json", "Print one JSON document.")
    .addOption(new Option("--csv", "Print the table as CSV, with every metric.").conflicts("json"));
}

export function toJson(document: unknown): string {
  return `${JSON.stringify(document, null, 2)}\n`;
}

export function describeSeeds(first: number, seeds: number): string {
  return seeds === 1 ? `seed ${first}` : `mean of seeds ${first} to ${first + seeds - 1}`;
}
