import { InputError } from "../../core/input-error.ts";
import { checkLimit } from "../limits.ts";
import { counted, grouped } from "../messages.ts";
import type { AttributedGraph } from "./attributed-graph.ts";

/** A topology generator's output: a header with the counts, a section of nodes, and one of links. */
interface Generator {
  format: string;
  /** Captures the numbers of nodes and of links. */
  header: RegExp;
  nodes: RegExp;
  links: RegExp;
  /** Which field of a node's line is its name. The first is its id. */
  nameField: number;
  /** Which fields of a link's line are its two ends and its latency. */
  linkFields: [number, number, number];
  /** How many times the header may count each link. */
  timesCounted: number;
}

const GENERATORS: Generator[] = [
  {
    format: "a GT-ITM graph",
    header: /^GRAPH \(#nodes.*\n\s*(\d+)\s+(\d+)/m,
    nodes: /^VERTICES\b/,
    links: /^EDGES\b/,
    nameField: 1,
    linkFields: [0, 1, 2],
    timesCounted: 2,
  },
  {
    format: "a BRITE topology",
    header: /^Topology:\s*\(\s*(\d+) Nodes,\s*(\d+) Edges/m,
    nodes: /^Nodes:/,
    links: /^Edges:/,
    nameField: 0,
    linkFields: [1, 2, 4],
    timesCounted: 1,
  },
];

/** Undefined unless GT-ITM (sgb2alt) or BRITE wrote the text. */
export function parseGenerated(text: string): AttributedGraph | undefined {
  for (const generator of GENERATORS) {
    const counts = generator.header.exec(text.slice(0, 5000));
    if (counts) return parse(text, generator, Number(counts[1]), Number(counts[2]));
  }
  return undefined;
}

function parse(text: string, generator: Generator, nodeCount: number, linkCount: number): AttributedGraph {
  const { format, nameField, linkFields, timesCounted } = generator;
  checkLimit("graphNodes", nodeCount);
  checkLimit("graphLinks", Math.ceil(linkCount / timesCounted));

  // Neither format states a unit: BRITE's delays are ms, and GT-ITM's lengths are taken as ms.
  const graph: AttributedGraph = {
    format,
    directed: false,
    attributes: new Map([["unit", "ms"]]),
    nodes: [],
    edges: [],
  };
  let section: "nodes" | "links" | undefined;
  let line = 0;
  for (const [content] of text.matchAll(/.*\n?/g)) {
    const at = ++line;
    const where = (): string => `line ${at}`;
    const fields = content.trim().split(/\s+/);
    if (generator.nodes.test(content)) section = "nodes";
    else if (generator.links.test(content)) section = "links";
    else if (fields[0] && section === "nodes") {
      const attributes = new Map([["name", fields[nameField] ?? ""]]);
      checkLimit("graphNodes", graph.nodes.push({ id: fields[0], attributes, where }));
    } else if (fields[0] && section === "links") {
      const [source, target, delay] = linkFields.map((field) => fields[field]);
      if (delay === undefined)
        throw new InputError(`${where()}: this link has only ${counted(fields.length, "field")}.`);
      checkLimit("listedLinks", graph.edges.push({ source, target, attributes: new Map([["delay", delay]]), where }));
    }
  }
  const { nodes, edges } = graph;
  if (nodes.length < nodeCount || edges.length * timesCounted < linkCount) {
    throw new InputError(
      `the header promises ${grouped(nodeCount)} nodes and ${grouped(Math.ceil(linkCount / timesCounted))} links, but ` +
        `there are ${grouped(nodes.length)} and ${grouped(edges.length)}. Was the file cut short?`,
    );
  }
  return graph;
}
