import { InputError } from "../../core/input-error.ts";
import { quote, quoteSome } from "../messages.ts";
import { readQuantity } from "../table/cell.ts";
import { splitUnit, type Unit, unitMentioned, unitNamed } from "../table/units.ts";

/** The column, or attribute, that gives each link its latency. */
export interface Measure {
  name: string;
  unit?: Unit;
  /** Only for a column of lengths: the kilometres in its unit. */
  km?: number;
  /** Why the user should check the choice. */
  doubt?: string;
}

const LATENCY = /\b(rtt|latency|latencies|delay|ping|round trip|owd|lag)s?\b/;
const TYPICAL = /\b(avg|average|mean|median|p 50)\b/;
const EXTREME = /\b(min|max|minimum|maximum|best|worst|p \d+)\b/;
const NOT_LATENCY =
  /\b(mdev|std|stddev|stdev|sd|dev|var|variance|jitter|loss|count|id|index|key|timestamp|date|epoch|units?|bandwidth|capacity|speed|port)\b/;
const LENGTH = /\b(dist|distance|length|len|km|miles)\b/;

/** "avgRTT_ms" is "avg rtt ms". */
export function wordsOf(heading: string): string {
  return heading
    .slice(0, 200)
    .replace(/(\p{Ll})(\p{Lu})|(\p{L})(\d)/gu, "$1$3 $2$4")
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim();
}

function unitOf(heading: string): Unit | undefined {
  return unitMentioned(heading) ?? splitUnit(heading)?.unit ?? unitNamed(wordsOf(heading).split(" ").at(-1) ?? "");
}

/** 0 for a heading that does not speak of latency; otherwise the higher, the surer. */
export function latencyRank(heading: string): number {
  const words = wordsOf(heading);
  if (NOT_LATENCY.test(words)) return 0;
  if (EXTREME.test(words) && !TYPICAL.test(words)) return /\bmin/.test(words) ? 2 : 1;
  if (LATENCY.test(words)) return TYPICAL.test(words) ? 6 : 5;
  return TYPICAL.test(words) ? 4 : unitOf(heading) ? 3 : 0;
}

export function holdsNumbers(cells: readonly (string | undefined)[]): boolean {
  const quantities = cells.filter((cell) => cell).map((cell) => readQuantity(cell ?? ""));
  const numbers = quantities.filter((quantity) => quantity && !Number.isNaN(quantity.value)).length;
  return numbers > 0 && numbers >= quantities.filter((quantity) => !quantity).length;
}

/** One named for latency counts whatever it holds, so that words in it are reported as errors. */
export function isCandidate(heading: string, cells: readonly (string | undefined)[]): boolean {
  return latencyRank(heading) >= 5 || (holdsNumbers(cells) && !/^(id|key|index)$/i.test(heading));
}

/** The user's choice; else a latency; else a length; else the first that `mayGuess` allows. */
export function chooseMeasure(
  columns: string[],
  chosen: string | undefined,
  mayGuess: (words: string) => boolean,
): Measure | undefined {
  if (chosen !== undefined) {
    const name = columns.includes(chosen) ? chosen : columns.find((column) => wordsOf(column) === wordsOf(chosen));
    if (name !== undefined) return measureOf(name);
    const choices = columns.length > 0 ? `Choose from ${quoteSome(columns)}.` : "The file has none.";
    throw new InputError(`there is no column of numbers named ${quote(chosen)}. ${choices}`);
  }
  const [best] = columns.toSorted((a, b) => latencyRank(b) - latencyRank(a));
  if (best !== undefined && latencyRank(best) > 0) return measureOf(best);
  const length = columns.find((column) => LENGTH.test(wordsOf(column)));
  if (length !== undefined) return measureOf(length);
  const guess = columns.find((column) => !NOT_LATENCY.test(wordsOf(column)) && mayGuess(wordsOf(column)));
  if (guess === undefined) return undefined;
  return { name: guess, doubt: `Nothing is named as a latency, so ${quote(guess)} was read as one.` };
}

function measureOf(name: string): Measure {
  const words = wordsOf(name);
  if (latencyRank(name) >= 5 || unitOf(name) || !LENGTH.test(words)) return { name, unit: unitOf(name) };
  return { name, km: /\b(mi|miles)\b/.test(words) ? 1.609344 : /\b(m|metres|meters)\b/.test(words) ? 0.001 : 1 };
}
