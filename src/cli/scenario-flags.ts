import { Argument, type Command, InvalidArgumentError, Option } from "commander";
import { type Recipe, SHAPES } from "../core/circuits/circuit-spec.ts";
import { InputError } from "../core/input-error.ts";
import { PARAMETERS } from "../core/parameters.ts";
import { type PlacementSettings, STRATEGY_NAMES } from "../core/scenario.ts";
import { choiceFlag, limitFlag, listFlag, numberFlag } from "./flag-parsers.ts";
import { addNetworkFlags, type NetworkFlags } from "./network-flags.ts";

export interface ScenarioFlags
  extends NetworkFlags,
    Partial<Recipe>,
    Partial<Omit<PlacementSettings, "loadMax" | "linkMax">> {
  circuits?: number;
  loadMax?: number | "none";
  linkMax?: number | "none";
  seed?: number;
  seeds?: number;
  queries?: string;
}

/** Each is a parameter's name, with what stands for its value in the help. */
const NUMBERS = {
  circuits: "n",
  producers: "n",
  producerRate: "KB/s",
  selectivity: "share",
  maxProducerDistance: "share",
  popularQueries: "n",
  loadMax: "n",
  linkMax: "KB/s",
  loadWeight: "ms",
  k: "n",
  migrationCost: "share",
  seed: "n",
} as const;

export function fileArgument(): Argument {
  return new Argument(
    "[file]",
    "A scenario, an exported figure or a network file. Without one, the default transit-stub network.",
  );
}

export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

/** The argument and flags of every command that places circuits. Those named in `lists` take several values. */
export function addScenarioFlags(command: Command, lists: readonly string[] = []): Command {
  const strategy = lists.includes("strategy")
    ? new Option("--strategy <names>", "Only these strategies, separated by commas.").argParser(
        listFlag(choiceFlag(STRATEGY_NAMES)),
      )
    : new Option("--strategy <name>", "How hosts are chosen.").choices(STRATEGY_NAMES);
  command
    .addArgument(fileArgument())
    .addOption(strategy)
    .addOption(new Option("--shape <shape>", "The shape of generated circuits.").choices(SHAPES));
  for (const name of Object.keys(NUMBERS) as (keyof typeof NUMBERS)[]) {
    const parameter = PARAMETERS[name];
    const isLimit = name === "loadMax" || name === "linkMax";
    const isList = lists.includes(name);
    const parse: (text: string) => unknown = isLimit ? limitFlag(parameter) : numberFlag(parameter);
    command.option(
      `${flagOf(name)} <${NUMBERS[name]}${isList ? ",…" : ""}>`,
      `${parameter.help}${isLimit ? ' "none" lifts the limit.' : ""}`,
      isList ? listFlag(parse) : parse,
    );
  }
  return addNetworkFlags(command)
    .option("--queries <file>", "Add the circuits of a CSV of links, or of another scenario.")
    .option("--capacity <node=n>", "One node’s own Load_max. Repeat it for more nodes.", capacityFlag)
    .option("--share", "Add multicast services for shared producers, and reuse operators.")
    .option("--no-share", "Do not, whatever the file says.")
    .option("--median", "Springs seek the weighted median (Weber) point, in place of the mean.")
    .option("--no-median", "They seek the mean, whatever the file says.")
    .option("--fallback", "A baseline whose node has no room takes the nearest that has.")
    .option("--no-fallback", "It rejects the circuit instead.");
}

function capacityFlag(text: string, earlier?: Record<string, number>): Record<string, number> {
  const split = text.lastIndexOf("=");
  if (split < 1) throw new InvalidArgumentError("It must be a node’s name and a number, as in Tokyo=4.");
  return { ...earlier, [text.slice(0, split).trim()]: numberFlag(PARAMETERS.capacity)(text.slice(split + 1)) };
}

/** The one setting that the flags ask to sweep, by listing its values or by `--over`; undefined if none. */
export function sweptBy<Name extends string>(
  names: readonly Name[],
  lists: Partial<Record<Name, readonly unknown[]>>,
  over: string | undefined,
): Name | undefined {
  const asked = names.filter((name) => (lists[name]?.length ?? 0) > 1 || flagOf(name) === flagOf(over ?? ""));
  if (asked.length > 1) {
    throw new InputError(`a sweep varies one setting, but ${asked.map(flagOf).join(" and ")} would each vary.`);
  }
  return asked[0];
}
