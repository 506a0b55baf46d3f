import { InvalidArgumentError } from "commander";
import { describeRange, numberIn, type Range } from "../formats/scenario/schema.ts";

/** A flag's parser, with the same check as the scenario field that it overrides. */
export function numberFlag(range: Range): (text: string) => number {
  return (text) => {
    const result = numberIn(range).safeParse(text.trim() === "" ? Number.NaN : Number(text));
    if (!result.success) throw new InvalidArgumentError(`It must be ${describeRange(range)}.`);
    return result.data;
  };
}
