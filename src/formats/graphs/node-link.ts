import { InputError } from "../../core/input-error.ts";
import { cellOf, isRecord } from "../json.ts";
import { checkLimit } from "../limits.ts";
import type { AttributedGraph, Attributes } from "./attributed-graph.ts";

const END_KEYS = [
  ["source", "target"],
  ["from", "to"],
  ["src", "dst"],
  ["a", "b"],
];

/** The JSON of NetworkX and D3. Undefined if the document has another shape. */
export function parseNodeLink(document: Record<string, unknown>): AttributedGraph | undefined {
  const nodesKey = Array.isArray(document.nodes) ? "nodes" : "names";
  const linksKey = Array.isArray(document.edges) ? "edges" : "links";
  const [nodes, links] = [document[nodesKey], document[linksKey]];
  if (!Array.isArray(nodes) || !Array.isArray(links)) return undefined;
  checkLimit("graphNodes", nodes.length);
  checkLimit("listedLinks", links.length);

  const objects = nodes.map((node): Record<string, unknown> => (isRecord(node) ? node : { id: node }));
  const isGeographic = areDegrees(objects.map(({ pos }) => pos).filter(Array.isArray));
  const edges = links.map((link, i) => {
    const where = (): string => `${linksKey}[${i}]`;
    if (!isRecord(link)) throw new InputError(`${where()} must be an object with a "source" and a "target".`);
    const keys = END_KEYS.find(([from]) => from in link) ?? END_KEYS[0];
    const [source, target] = keys.map((key) => idOf(link[key]));
    return { source, target, attributes: attributesOf(link, keys), where };
  });
  // Older D3 files give a link's ends as positions in the list of nodes.
  const ids = objects.map((node, i) => idOf(node.id ?? node.key ?? node.name) ?? String(i));
  const known = new Set<string | undefined>(ids);
  const byPosition =
    links.every((link) => Number.isInteger(link.source)) && !edges.some(({ source }) => known.has(source));
  return {
    format: "node-link JSON",
    directed: document.directed === true,
    attributes: attributesOf(isRecord(document.graph) ? document.graph : document),
    nodes: objects.map((node, i) => {
      const attributes = attributesOf(node);
      if (isGeographic && Array.isArray(node.pos)) {
        attributes.set("longitude", cellOf(node.pos[0])).set("latitude", cellOf(node.pos[1]));
      }
      if (!attributes.get("name")) attributes.set("name", ids[i]);
      return { id: byPosition ? String(i) : ids[i], attributes, where: () => `${nodesKey}[${i}]` };
    }),
    edges,
  };
}

/** NetworkX names the nodes of a grid by lists of numbers. */
function idOf(value: unknown): string | undefined {
  return (Array.isArray(value) ? value.map(cellOf).join(", ") : cellOf(value)) || undefined;
}

function attributesOf(item: Record<string, unknown>, except: string[] = []): Attributes {
  const entries = Object.entries(isRecord(item.attributes) ? item.attributes : item);
  return new Map(entries.filter(([name]) => !except.includes(name)).map(([name, value]) => [name, cellOf(value)]));
}

/** `pos` also holds drawings: in pixels, or within the unit square. */
function areDegrees(positions: unknown[][]): boolean {
  const within = (east: number, north: number): boolean =>
    positions.every(
      ([x, y]) => typeof x === "number" && typeof y === "number" && Math.abs(x) <= east && Math.abs(y) <= north,
    );
  return within(180, 90) && !within(1, 1);
}
