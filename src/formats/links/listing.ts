import { InputError } from "../../core/input-error.ts";
import { directionsOf, greatCircleMs, KM_PER_MS } from "../../core/network/great-circle.ts";
import type { GraphSpec, MatrixSpec } from "../../core/network/network.ts";
import type { Repair } from "../../core/network/repair.ts";
import { repairGraph } from "../../core/network/repair-graph.ts";
import { repairMatrix } from "../../core/network/repair-matrix.ts";
import { LIMITS } from "../../core/parameters.ts";
import { checkLimit } from "../limits.ts";
import { counted, quote, quoteSome } from "../messages.ts";
import { completePlaces } from "../places/complete-places.ts";
import { GREAT_CIRCLE_MODEL } from "../places/read-places.ts";
import type { FileReading, ReadOptions } from "../reading.ts";
import { LatencyReader, type Notation } from "../table/latency-reader.ts";
import type { Unit } from "../table/units.ts";
import type { Measure } from "./columns.ts";

/** What every format that lists pairs or links comes down to. */
export interface Listing {
  format: string;
  names: string[];
  /** Longitude and latitude, NaN for a node with none. */
  places?: Float64Array;
  /** Entry `i` goes from `ends[2i]` to `ends[2i + 1]`. */
  ends: number[];
  directed: boolean;
  /** Whether the format says that these are links, however many there are. */
  isGraph: boolean;
  columns: string[];
  /** Absent where the entries have neither latencies nor lengths. */
  values?: {
    measure: Measure;
    cells: string[];
    notation: Notation;
    /** A unit stated elsewhere than in the column's name. */
    unit?: Unit;
    where(entry: number): string;
  };
  warnings: string[];
}

/** Numbers nodes in the order in which they are first named. */
export class NodeNames {
  readonly names: string[] = [];
  private readonly nodes = new Map<string, number>();

  nodeOf(name: string): number {
    // An accent may be one character or two, and nobody can see which.
    const known = this.nodes.get(name) ?? this.nodes.get(name.normalize());
    if (known !== undefined) return known;
    checkLimit("graphNodes", this.names.length + 1);
    this.nodes.set(name.normalize(), this.names.length);
    return this.names.push(name) - 1;
  }

  /** Names stay as typed, but "Paris" beside "paris." is more likely a slip than a second node. */
  warnings(): string[] {
    const firsts = new Map<string, string>();
    const alike = new Set<string>();
    for (const name of this.names) {
      const folded = name
        .normalize("NFKC")
        .toLowerCase()
        .replace(/\s+/g, " ")
        .replace(/[.,;]$/, "");
      const first = firsts.get(folded);
      if (first === undefined) firsts.set(folded, name);
      else alike.add(first).add(name);
    }
    return alike.size > 0
      ? [`These names look alike, but were read as different nodes: ${quoteSome([...alike])}.`]
      : [];
  }
}

export function readListing(listing: Listing, options: ReadOptions): FileReading {
  const { names, places, ends, values } = listing;
  const warnings = [...listing.warnings];
  if (ends.length === 0) throw new InputError("there are no pairs or links in it.");
  const pairs = countPairs(ends, names.length);
  const fits = { matrix: names.length <= LIMITS.matrixNodes, graph: pairs <= LIMITS.graphLinks };
  const isDense = 4 * pairs >= names.length * (names.length - 1);
  const kind = options.as ?? (!listing.isGraph && values && isDense ? "matrix" : "graph");
  if (kind === "matrix") checkLimit("matrixNodes", names.length);
  else checkLimit("graphLinks", pairs);

  if (places) completePlaces(places, ends, warnings);
  const { latencyMs, unit, model } = latenciesOf(listing, options, warnings);
  // Two nodes in one city are a modelled 0 apart, which is no gap in a measurement.
  const zerosAreMissing = options.zerosAreMissing && !model;
  const repair: Repair<MatrixSpec | GraphSpec> =
    kind === "matrix"
      ? repairMatrix(names, tableOf(listing, latencyMs, warnings), { zerosAreMissing, inPlace: true })
      : repairGraph(
          names,
          Array.from(latencyMs, (ms, i) => ({ a: ends[2 * i], b: ends[2 * i + 1], latencyMs: ms })),
          { zerosAreMissing, directed: listing.directed },
        );
  const { spec, kept, dropped } = repair;
  const keptPlaces = places && Float64Array.from(kept.flatMap((node) => [places[2 * node], places[2 * node + 1]]));
  if (keptPlaces && !keptPlaces.some(Number.isNaN)) spec.places = keptPlaces;
  if (model) spec.modelled = true;
  return {
    spec,
    warnings: [...warnings, ...repair.warnings],
    dropped,
    format: listing.format,
    unit,
    model,
    canChooseKind: fits.matrix && fits.graph,
    columns: listing.columns,
    column: values?.measure.name || undefined,
    hasZeros: repair.hasZeros && !model,
  };
}

/** Of different nodes, in either direction. */
function countPairs(ends: number[], size: number): number {
  const keys = new Uint32Array(ends.length / 2);
  for (let i = 0; i < keys.length; i++) {
    const [a, b] = [ends[2 * i], ends[2 * i + 1]];
    if (a !== b) keys[i] = Math.min(a, b) * size + Math.max(a, b);
  }
  return keys.sort().reduce((count, key, i) => (key > (keys[i - 1] ?? 0) ? count + 1 : count), 0);
}

function latenciesOf(
  { ends, places, values }: Listing,
  options: ReadOptions,
  warnings: string[],
): { latencyMs: Float64Array; unit?: Unit; model?: string } {
  const latencyMs = new Float64Array(ends.length / 2).fill(Number.NaN);
  const km = values?.measure.km;
  if (values) {
    const { measure, cells } = values;
    let entry = 0;
    const reader = new LatencyReader(values.notation, km ? {} : options, () => values.where(entry));
    const unit = km ? "ms" : (measure.unit ?? values.unit);
    for (; entry < cells.length; entry++) latencyMs[entry] = reader.read(cells[entry], unit);
    if (measure.doubt) warnings.push(measure.doubt);
    warnings.push(...reader.warnings());
    if (!km) return { latencyMs, unit: reader.unit };
  }

  const directions = places && directionsOf(places);
  let unplaced = 0;
  for (let i = 0; i < latencyMs.length; i++) {
    let ms = km ? (latencyMs[i] * km) / KM_PER_MS : Number.NaN;
    if (Number.isNaN(ms) && directions) ms = greatCircleMs(directions[ends[2 * i]], directions[ends[2 * i + 1]]);
    if (Number.isNaN(ms)) unplaced++;
    latencyMs[i] = Number.isNaN(ms) ? 1 : ms;
  }
  if (unplaced === latencyMs.length) return { latencyMs, model: "1 ms a link" };
  if (unplaced > 0) warnings.push(`Used 1 ms for ${counted(unplaced, "link")} with no length and no positions.`);
  const model = values ? `the lengths in ${quote(values.measure.name)} at ${KM_PER_MS} km a millisecond` : undefined;
  return { latencyMs, model: model ?? GREAT_CIRCLE_MODEL };
}

function tableOf({ names, ends, directed }: Listing, latencyMs: Float64Array, warnings: string[]): Float64Array {
  const size = names.length;
  const table = new Float64Array(size * size).fill(Number.NaN);
  let repeats = 0;
  for (const [i, ms] of latencyMs.entries()) {
    if (Number.isNaN(ms)) continue;
    const [a, b] = [ends[2 * i], ends[2 * i + 1]];
    const earlier = table[a * size + b];
    if (!Number.isNaN(earlier) && a !== b) repeats++;
    if (earlier <= ms) continue;
    table[a * size + b] = ms;
    if (!directed) table[b * size + a] = ms;
  }
  if (repeats > 0) warnings.push(`Ignored ${counted(repeats, "repeated pair")}, keeping the fastest of each.`);
  return table;
}
