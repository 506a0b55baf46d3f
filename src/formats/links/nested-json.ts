import { InputError } from "../../core/input-error.ts";
import { cellOf, isRecord } from "../json.ts";
import { checkLimit } from "../limits.ts";
import { quote } from "../messages.ts";
import type { FileReading, ReadOptions } from "../reading.ts";
import { POINT_NOTATION } from "../table/latency-reader.ts";
import { splitUnit, type Unit, unitMentioned, unitNamed } from "../table/units.ts";
import { chooseMeasure, holdsNumbers, isCandidate, latencyRank } from "./columns.ts";
import { NodeNames, readListing } from "./listing.ts";

type Json = Record<string, unknown>;

const MAX_DEPTH = 3;

/** `{ from: { to: ms } }`, perhaps under a key such as "data". Undefined if the document holds none. */
export function readNestedJson(document: Json, options: ReadOptions, unit?: Unit, depth = 0): FileReading | undefined {
  const stated = unitNamed(cellOf(document.unit ?? document.units)) ?? unit;
  if (isNestedTable(document)) return readPairs(document, options, stated);
  if (depth === MAX_DEPTH) return undefined;
  const inner = Object.keys(document).sort((a, b) => latencyRank(b) - latencyRank(a));
  for (const key of inner) {
    const value = document[key];
    const named = unitMentioned(key) ?? splitUnit(key)?.unit ?? stated;
    const reading = isRecord(value) ? readNestedJson(value, options, named, depth + 1) : undefined;
    if (!reading) continue;
    if (inner.some((other) => other !== key && isRecord(document[other]) && isNestedTable(document[other]))) {
      reading.warnings.unshift(`The file holds several tables, and only ${quote(key)} was read.`);
    }
    return reading;
  }
  return undefined;
}

function isNestedTable(document: Json): boolean {
  const rows = Object.values(document).filter(isRecord);
  if (rows.length === 0 || 2 * rows.length <= Object.keys(document).length) return false;
  const entries = rows.slice(0, 50).flatMap((row) => Object.entries(row).slice(0, 200));
  // A pair may have an object of several figures, which a further level of nodes is told from by its names.
  const figures = entries.map(([, value]) => value).filter(isRecord);
  if (2 * figures.length > entries.length) {
    return figures.every((pair) => Object.keys(pair).some((key) => latencyRank(key) > 3 || key === "weight"));
  }
  return (
    holdsNumbers(entries.map(([, value]) => cellOf(value))) &&
    !rows.some((row) => Object.keys(row).some((key) => /^(lat|latitude)$/i.test(key)))
  );
}

function readPairs(table: Json, options: ReadOptions, unit: Unit | undefined): FileReading {
  const nodes = new NodeNames();
  const nodeOf = (key: string): number => {
    if (!key.trim()) throw new InputError("a node has an empty name.");
    return nodes.nodeOf(key.trim());
  };
  const rows = Object.entries(table).filter(([key, row]) => isRecord(row) || !/^units?$/.test(key));
  for (const [from] of rows) nodeOf(from);
  const ends: number[] = [];
  const pairs: unknown[] = [];
  for (const [from, row] of rows) {
    if (!isRecord(row)) throw new InputError(`${quote(from)} must hold an object with a latency for each other node.`);
    for (const [to, value] of Object.entries(row)) {
      checkLimit("listRows", pairs.push(value));
      ends.push(nodeOf(from), nodeOf(to));
    }
  }
  const sample = pairs.slice(0, 200).filter(isRecord);
  const columns = [...new Set(sample.flatMap(Object.keys))].filter((name) =>
    isCandidate(
      name,
      sample.map((pair) => cellOf(pair[name])),
    ),
  );
  const measure = chooseMeasure(columns, options.column, () => true) ?? { name: "" };
  const { names } = nodes;
  const values = {
    measure,
    cells: pairs.map((pair) => cellOf(isRecord(pair) && measure.name ? pair[measure.name] : pair)),
    notation: POINT_NOTATION,
    unit,
    where: (entry: number) => `from ${quote(names[ends[2 * entry]])} to ${quote(names[ends[2 * entry + 1]])}`,
  };
  const format = "nested JSON";
  return readListing(
    { format, names, ends, directed: true, isGraph: false, columns, values, warnings: nodes.warnings() },
    options,
  );
}
