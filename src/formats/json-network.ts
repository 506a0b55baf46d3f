import { InputError } from "../core/input-error.ts";
import { readAttributedGraph } from "./graphs/attributed-graph.ts";
import { parseNodeLink } from "./graphs/node-link.ts";
import { cellOf, isRecord } from "./json.ts";
import { checkLimit } from "./limits.ts";
import { readNestedJson } from "./links/nested-json.ts";
import { findEnds, readPairList } from "./links/read-pair-list.ts";
import { readJsonMatrix } from "./matrix/json-matrix.ts";
import { isPlacesHeader, readPlaces } from "./places/read-places.ts";
import type { FileReading, ReadOptions } from "./reading.ts";
import type { Records } from "./table/records.ts";
import { unitMentioned, unitNamed } from "./table/units.ts";

const SCENARIO_KEYS = ["network", "circuits", "workload", "placement"];
const SAMPLE_ITEMS = 200;

/** Undefined for a scenario, and for a document that is no network, which the scenario reader then explains. */
export function readJsonNetwork(document: unknown, options: ReadOptions): FileReading | undefined {
  if (Array.isArray(document)) {
    return Array.isArray(document[0]) ? readJsonMatrix(document, undefined, options) : readItems(document, options);
  }
  if (!isRecord(document) || SCENARIO_KEYS.some((key) => typeof document[key] === "object")) return undefined;
  const graph = parseNodeLink(document);
  if (graph) return readAttributedGraph(graph, options);
  for (const [key, value] of Object.entries(document)) {
    if (!Array.isArray(value)) continue;
    if (Array.isArray(value[0]) && value[0].length === value.length) {
      const unit = unitNamed(cellOf(document.unit)) ?? unitMentioned(key);
      return readJsonMatrix(value, document.names ?? document.labels ?? document.nodes, options, unit);
    }
    const reading = readItems(value, options, key, cellOf(document.unit));
    if (reading) return reading;
  }
  return readNestedJson(document, options);
}

/** A list of objects, each a pair or a place. */
function readItems(items: unknown[], options: ReadOptions, key = "", unit = ""): FileReading | undefined {
  const first = items.slice(0, SAMPLE_ITEMS).filter(isRecord);
  const header = [...new Set(first.flatMap(Object.keys))];
  const cellsOf = (item: Record<string, unknown>): string[] => header.map((name) => cellOf(item[name]));
  const records: Records = {
    header,
    sample: first.map(cellsOf),
    titles: [`unit: ${unit}`],
    dialect: "in JSON",
    scan: (_, visit) => {
      checkLimit("listRows", items.length);
      for (const [i, item] of items.entries()) {
        if (!isRecord(item)) throw new InputError(`${key}[${i}] must be an object, as the others are.`);
        visit(cellsOf(item), i);
      }
      return [];
    },
    where: (row, column) => `${key}[${row}].${header[column]}`,
  };
  const ends = findEnds(header, records.sample);
  if (ends) return readPairList(records, ends, options);
  return isPlacesHeader(header) ? readPlaces(records) : undefined;
}
