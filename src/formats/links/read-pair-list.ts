import { InputError } from "../../core/input-error.ts";
import type { FileReading, ReadOptions } from "../reading.ts";
import { isText, marksIn, readQuantity } from "../table/cell.ts";
import { POINT_NOTATION } from "../table/latency-reader.ts";
import type { Records } from "../table/records.ts";
import { statedUnit } from "../table/units.ts";
import { chooseMeasure, holdsNumbers, isCandidate, latencyRank, wordsOf } from "./columns.ts";
import { NodeNames, readListing } from "./listing.ts";

const NOUN = "(node|host|site|server|city|region|router|name|id|ip|addr|address|location|end|endpoint|dc)";
const FROM = "(from|source|src|origin|sender)";
const TO = "(to|target|dst|dest|destination|receiver)";

/** The words of the headings of a pair's two ends, surest first. */
const ENDS = [
  [FROM, TO],
  [`${FROM} ?name`, `${TO} ?name`],
  [`${FROM}( ?${NOUN})+|${NOUN} ${FROM}`, `${TO}( ?${NOUN})+|${NOUN} ${TO}`],
  [`${NOUN} ?[1a]`, `${NOUN} ?[2b]`],
].map((ends) => ends.map((end) => new RegExp(`^(${end})$`)));

/** The columns of a pair's two ends, if these cells are the header of a list of pairs. */
export function findEnds(header: string[], below: string[][]): [number, number] | undefined {
  // A matrix may have nodes named "Site A" and "Site B", but its rows start with those names too.
  const rows = below.slice(0, 20);
  const names = new Set(header.filter(Boolean));
  const others = rows.filter((cells) => cells[0] !== header[0]);
  if (2 * others.filter((cells) => names.has(cells.find(Boolean) ?? "")).length > others.length) return undefined;

  const words = header.map(wordsOf);
  const column = (at: number): string[] => rows.map((cells) => cells[at] ?? "");
  const latency = header.findIndex((heading, at) => latencyRank(heading) > 2 && holdsNumbers(column(at)));
  for (const [rank, patterns] of ENDS.entries()) {
    const [from, to] = patterns.map((pattern) => words.findIndex((word) => pattern.test(word)));
    const mayBeNodes = rank === ENDS.length - 1 && latency < 0 && holdsNumbers(column(from));
    if (from >= 0 && to >= 0 && !mayBeNodes) return [from, to];
  }
  if (latency < 0 || header.some((heading) => heading && !isText(heading))) return undefined;
  // Beside a column named for latency, two more can only be the ends.
  if (header.length === 3 && latency === 2 && latencyRank(header[2]) >= 5 && header[0] && header[1]) return [0, 1];
  // With a column named for latency, any two columns that name the same nodes are the ends.
  const wordy = [...header.keys()].filter((at) => header[at] && column(at).every(isText));
  const [from, to] = wordy;
  return wordy.length >= 2 && column(from).some((name) => column(to).includes(name)) ? [from, to] : undefined;
}

export function readPairList(records: Records, [from, to]: [number, number], options: ReadOptions): FileReading {
  const { header, sample, delimiter, where } = records;
  const isBare = header.every((heading) => !heading);
  const candidates = [...header.keys()].filter(
    (at) =>
      at !== from &&
      at !== to &&
      header[at] &&
      isCandidate(
        header[at],
        sample.map((cells) => cells[at]),
      ),
  );
  const columns = candidates.map((at) => header[at]);
  const guess = columns.find((name) => /^(weight|cost|value)$/i.test(name)) ?? columns.at(-1) ?? "";
  const measure =
    chooseMeasure(columns, options.column, (words) => words === wordsOf(guess)) ??
    chooseMeasure(columns, undefined, () => true) ??
    (isBare && header.length > 2 ? { name: "" } : undefined);
  const column = measure && (isBare ? 2 : candidates[columns.indexOf(measure.name)]);
  const unitColumn = header.findIndex((heading) => /^units?$/i.test(heading));

  const nodes = new NodeNames();
  const ends: number[] = [];
  const cells: string[] = [];
  const rows: number[] = [];
  const warnings = records.scan([from, to, column ?? 0], (row, line) => {
    for (const end of [from, to]) {
      if (!row[end]) throw new InputError(`${where(line, end)}: this pair has no name for one of its nodes.`);
      ends.push(nodes.nodeOf(row[end]));
    }
    if (column === undefined) return;
    const takesUnit = row[unitColumn] && /\d$/.test(row[column]) && readQuantity(row[column]);
    cells.push(takesUnit ? `${row[column]} ${row[unitColumn]}` : row[column]);
    rows.push(line);
  });

  const sampled = sample.flatMap((row) => candidates.map((at) => row[at] ?? ""));
  const values = measure && {
    measure,
    cells,
    notation: delimiter ? { delimiter, marks: marksIn(cells.concat(sampled)) } : POINT_NOTATION,
    unit: measure.unit ?? statedUnit(records.titles),
    where: (entry: number) => where(rows[entry], column ?? 0),
  };
  const format = `a list of pairs${isBare ? " with no header" : ""}, ${records.dialect}`;
  const { names } = nodes;
  warnings.push(...nodes.warnings());
  return readListing({ format, names, ends, directed: true, isGraph: false, columns, values, warnings }, options);
}
