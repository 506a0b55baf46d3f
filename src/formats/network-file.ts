import { InputError } from "../core/input-error.ts";
import { readAttributedGraph } from "./graphs/attributed-graph.ts";
import { parseGenerated } from "./graphs/generators.ts";
import { looksLikeGml, parseGml } from "./graphs/gml.ts";
import { looksLikeXml, parseGraphml } from "./graphs/graphml.ts";
import { looksLikeJson, parseJson } from "./json.ts";
import { readJsonNetwork } from "./json-network.ts";
import { findBareList } from "./links/bare-list.ts";
import { findEnds, readPairList } from "./links/read-pair-list.ts";
import { asChosenKind } from "./matrix/as-graph.ts";
import { readMatrix } from "./matrix/read-matrix.ts";
import { splitTables } from "./matrix/split-tables.ts";
import { isPlacesHeader, readPlaces } from "./places/read-places.ts";
import { type FileReading, type ReadOptions, stage } from "./reading.ts";
import { findRecords, headsOf } from "./table/records.ts";
import { readTable } from "./table/table.ts";
import { unitMentioned } from "./table/units.ts";
import { readTrace } from "./trace.ts";

export type { NetworkReading } from "./reading.ts";

/** Chooses a network format by content. */
export function readNetworkFile(text: string, options: ReadOptions): FileReading {
  if (looksLikeJson(text)) {
    const reading = readNetworkDocument(parseJson(text), options);
    if (reading) return reading;
    throw new InputError(
      "this JSON is no network: it must be a latency matrix, nodes and links, or { from: { to: latency } }.",
    );
  }
  const graph = looksLikeXml(text) ? parseGraphml(text) : looksLikeGml(text) ? parseGml(text) : parseGenerated(text);
  return finish(graph ? readAttributedGraph(graph, options) : readDelimited(text, options), options);
}

/** Undefined if the parsed JSON is not a network by itself. */
export function readNetworkDocument(document: unknown, options: ReadOptions): FileReading | undefined {
  const reading = readJsonNetwork(document, options);
  return reading && finish(reading, options);
}

function readDelimited(text: string, options: ReadOptions): FileReading {
  const heads = headsOf(text);
  const scanning = stage(options, 0, 0.8);
  const isHeader = (cells: string[], below: string[][]): boolean =>
    Boolean(findEnds(cells, below)) || isPlacesHeader(cells);
  const records = findRecords(text, heads, isHeader, scanning.onProgress);
  if (records) {
    const ends = findEnds(records.header, records.sample);
    if (ends) return readPairList(records, ends, options);
    if (isPlacesHeader(records.header)) return readPlaces(records);
  }
  const bare = findBareList(text, heads, scanning);
  if (bare) return readPairList(bare, [0, 1], options);

  const table = readTable(text, undefined, stage(options, 0, 0.45).onProgress);
  const tables = splitTables(table);
  if (!tables) return readMatrix(table, stage(options, 0.45, 0.95));
  // The first title is often the whole file's.
  const fileUnit = unitMentioned(`${tables[0].title} ${tables[0].table.rows[0].cells().join(" ")}`);
  const slices = tables.map(({ title, table }, i) => ({
    label: title.slice(0, 80) || `Table ${i + 1}`,
    read: (staged: ReadOptions) => readMatrix(table, staged, unitMentioned(title) ?? fileUnit),
  }));
  return readTrace(slices, stage(options, 0.45, 0.95));
}

/** What holds whatever the format. */
function finish(reading: FileReading, options: ReadOptions): FileReading {
  const { spec, model, unit, column } = reading;
  if ("names" in spec && spec.names.length < 2) {
    throw new InputError("no two nodes have a latency between them, and a network needs at least two.");
  }
  const chosen = asChosenKind(reading, options);
  const hint = reading.hasZeros ? " Such zeros can be read as not measured (--zeros-missing)." : "";
  const warnings = chosen.warnings.map((warning) => (warning.includes("as a true 0") ? warning + hint : warning));
  if (model) warnings.unshift(`The latencies are modelled, not measured: ${model}.`);
  if (options.unit && !unit) warnings.push("The chosen unit has no effect: no latency in the file lacks one.");
  if (options.column && !column) warnings.push("The chosen column has no effect: the file has none to choose from.");
  if (options.as && options.as !== chosen.spec.kind) warnings.push(`This file cannot be read as a ${options.as}.`);
  return { ...chosen, warnings };
}
