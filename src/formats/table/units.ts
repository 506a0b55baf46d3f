import { InputError } from "../../core/input-error.ts";

export type Unit = "s" | "ms" | "µs" | "ns";

const SPELLINGS: [Unit, RegExp][] = [
  ["ms", /^(ms|msecs?|millis|milliseconds?)$/i],
  ["µs", /^([uµμ]s|[uµμ]secs?|micros|microseconds?)$/i],
  ["ns", /^(ns|nsecs?|nanos|nanoseconds?)$/i],
  ["s", /^(s|secs?|seconds?)$/i],
];

export function unitNamed(word: string): Unit | undefined {
  return SPELLINGS.find(([, spelling]) => spelling.test(word))?.[0];
}

export function toMs(value: number, unit: Unit): number {
  if (unit === "ms") return value;
  // Rounded, so that 0.0071 s is the same number as 7.1 ms.
  return Number((value * { s: 1e3, µs: 1e-3, ns: 1e-6 }[unit]).toPrecision(15));
}

/** Among words, "US" and "NS" are places. */
function unitAmongWords(word: string): Unit | undefined {
  return /^[UN]S$/.test(word) ? undefined : unitNamed(word);
}

/** Surest first. A bracket needs a space or a word for latency before it, since "site(s)" is a plural. */
const MENTIONS = [
  /(?:^|\s|rtt|latency|delay|ping|time)[([](?:[^()[\]]*[ ,])?(\p{L}+)[)\]]/giu,
  /\b(?:units?\s*[:=]?\s*|in\s+)(\p{L}+)/giu,
  /(?:rtt|latency|latencies|delay|ping|time)s?[\s_,/:-]+(\p{L}+)/giu,
  /^(\p{L}+)$/gu,
];

/** The unit that a title or a corner cell states: "RTT (ms)", "in seconds", "unit: us", "latency_ms". */
export function unitMentioned(text: string): Unit | undefined {
  const words = MENTIONS.flatMap((mention) => [...text.slice(0, 500).matchAll(mention)].map((match) => match[1]));
  return words.map(unitAmongWords).find(Boolean);
}

/** "Paris (ms)" is the name Paris and a unit. */
export function splitUnit(label: string): { name: string; unit: Unit } | undefined {
  const match = /(?:[([](\p{L}+)[)\]]|_(\p{L}+))$/u.exec(label);
  const unit = match && unitAmongWords(match[1] ?? match[2]);
  return match && unit && match.index > 0 ? { name: label.slice(0, match.index).trim(), unit } : undefined;
}

/** The one unit that these titles state, if any. */
export function statedUnit(texts: string[]): Unit | undefined {
  const units = [...new Set(texts.map(unitMentioned).filter(Boolean))];
  if (units.length > 1) throw new InputError(`the titles state different units (${units.join(", ")}). Keep one.`);
  return units[0];
}
