import { InputError } from "../../core/input-error.ts";
import { checkLimit } from "../limits.ts";
import { chooseMeasure, isCandidate } from "../links/columns.ts";
import { readListing } from "../links/listing.ts";
import { quote } from "../messages.ts";
import { type Axis, isHeadingOf, readDegrees } from "../places/degrees.ts";
import type { FileReading, ReadOptions } from "../reading.ts";
import { POINT_NOTATION } from "../table/latency-reader.ts";
import { unitNamed } from "../table/units.ts";

export type Attributes = Map<string, string>;

export interface Item {
  attributes: Attributes;
  /** Its place in the file. */
  where(): string;
}

/** What GraphML, GML and node-link JSON all describe. */
export interface AttributedGraph {
  format: string;
  directed: boolean;
  attributes: Attributes;
  nodes: (Item & { id: string | undefined })[];
  edges: (Item & { source: string | undefined; target: string | undefined })[];
  warnings?: string[];
}

const SAMPLE_VALUES = 200;

export function readAttributedGraph(graph: AttributedGraph, options: ReadOptions): FileReading {
  const { format, directed, nodes, edges, warnings = [] } = graph;
  checkLimit("graphNodes", nodes.length);
  checkLimit("listedLinks", edges.length);
  const nodeOf = new Map<string | undefined, number>();
  for (const [node, { id, where }] of nodes.entries()) {
    if (id === undefined) throw new InputError(`${where()}: this node has no id.`);
    if (nodeOf.has(id)) throw new InputError(`${where()}: another node already has the id ${quote(id)}.`);
    nodeOf.set(id, node);
  }
  const ends = edges.flatMap((edge) =>
    (["source", "target"] as const).map((end) => {
      const [id, node] = [edge[end], nodeOf.get(edge[end])];
      if (node !== undefined) return node;
      const cause = id === undefined ? `has no ${end}` : `has the ${end} ${quote(id)}, which is no node's id`;
      throw new InputError(`${edge.where()}: this link ${cause}.`);
    }),
  );
  const names = nodes.map(
    ({ attributes, id }, node) => find(attributes, /^label$/i) || find(attributes, /^name$/i) || id || String(node),
  );
  const places = placesOf(nodes);

  const samples = new Map<string, string[]>();
  for (const { attributes } of edges) {
    for (const [name, value] of attributes) {
      const sample = samples.get(name) ?? [];
      if (sample.length < SAMPLE_VALUES) sample.push(value);
      samples.set(name, sample);
    }
  }
  const columns = [...samples].filter(([name, sample]) => isCandidate(name, sample)).map(([name]) => name);
  const measure = chooseMeasure(columns, options.column, (words) => !places && /^(weight|cost)$/.test(words));
  const values = measure && {
    measure,
    cells: edges.map(({ attributes }) => attributes.get(measure.name) ?? ""),
    notation: POINT_NOTATION,
    unit: unitNamed(find(graph.attributes, /^((delay|latency|rtt)_?)?units?$/i) ?? ""),
    where: (entry: number) => `${edges[entry].where()}, ${measure.name}`,
  };
  return readListing({ format, names, places, ends, directed, isGraph: true, columns, values, warnings }, options);
}

function find(attributes: Attributes, pattern: RegExp): string | undefined {
  for (const [name, value] of attributes) if (pattern.test(name)) return value;
  return undefined;
}

function placesOf(nodes: Item[]): Float64Array | undefined {
  const places = new Float64Array(2 * nodes.length).fill(Number.NaN);
  for (const [node, item] of nodes.entries()) {
    const place = [degreesOf("longitude", item), degreesOf("latitude", item)];
    if (!place.some(Number.isNaN)) places.set(place, 2 * node);
  }
  return places.every(Number.isNaN) ? undefined : places;
}

function degreesOf(axis: Axis, { attributes, where }: Item): number {
  for (const [name, value] of attributes) if (isHeadingOf(axis, name)) return readDegrees(axis, value, where);
  return Number.NaN;
}
