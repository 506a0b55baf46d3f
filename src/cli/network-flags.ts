import { type Command, Option } from "commander";
import { KIND_CHOICES, type KindChoice, type ReadOptions, UNIT_CHOICES, type UnitChoice } from "../formats/reading.ts";

export interface NetworkFlags {
  unit?: UnitChoice;
  as?: KindChoice;
  column?: string;
  zerosMissing?: boolean;
}

/** The flags of every command that reads a network file. */
export function addNetworkFlags(command: Command): Command {
  return command
    .addOption(new Option("--unit <unit>", "The unit of the network file’s latencies.").choices(UNIT_CHOICES))
    .addOption(new Option("--as <kind>", "Read its pairs as measurements, or as links.").choices(KIND_CHOICES))
    .option("--column <name>", "The column or attribute that holds its latencies.")
    .option("--zeros-missing", "Read 0 between two nodes as not measured.");
}

export function readOptions({ unit, as, column, zerosMissing }: NetworkFlags): ReadOptions {
  return { unit, as, column, zerosAreMissing: zerosMissing };
}
