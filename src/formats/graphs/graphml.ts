import { parseXml, XmlElement, XmlError } from "@rgrove/parse-xml";
import { InputError } from "../../core/input-error.ts";
import { checkLimit } from "../limits.ts";
import { counted, quote } from "../messages.ts";
import { lineAt } from "../text.ts";
import type { AttributedGraph, Attributes, Item } from "./attributed-graph.ts";

export function looksLikeXml(text: string): boolean {
  return /^\s*<(\?xml|!|[a-z][\w:]*(\s+[\w:]+\s*=|\s*\/?>\s*(<|$)))/i.test(text);
}

export function parseGraphml(text: string): AttributedGraph {
  // Counted first, since the parser builds the whole tree.
  checkLimit("graphNodes", occurrences(text, "<node "));
  checkLimit("listedLinks", occurrences(text, "<edge "));
  const root = parseRoot(text);
  if (tagOf(root) === "Workbook")
    throw new InputError("this is a workbook. Save the sheet as CSV (UTF-8) and open that.");
  if (tagOf(root) !== "graphml")
    throw new InputError(`this is XML or HTML that starts with ${quote(root.name)}, and not GraphML.`);
  const [top, ...more] = childrenOf(root, "graph");
  if (!top) throw new InputError("this GraphML file has no <graph>.");

  const names = new Map<string, string>();
  const defaults: { scope: string; name: string; value: string }[] = [];
  for (const key of childrenOf(root, "key")) {
    const { id, for: scope = "all", "attr.name": name = id } = key.attributes;
    names.set(id, name);
    for (const { text } of childrenOf(key, "default")) if (name) defaults.push({ scope, name, value: text.trim() });
  }
  const itemOf = (element: XmlElement): Item => {
    const attributes: Attributes = new Map();
    for (const { scope, name, value } of defaults)
      if (scope === "all" || scope === tagOf(element)) attributes.set(name, value);
    for (const data of childrenOf(element, "data")) {
      const { key = "" } = data.attributes;
      // yEd keeps a node's name inside its drawing.
      const [drawn] = childrenOf(data).flatMap((shape) => childrenOf(shape, "NodeLabel"));
      if (drawn && !attributes.get("label")) attributes.set("label", drawn.text.trim());
      else attributes.set(names.get(key) ?? key, data.text.trim());
    }
    const { start } = element;
    return { attributes, where: () => `line ${lineAt(text, start)}` };
  };

  const graph: AttributedGraph = {
    format: "GraphML",
    directed: top.attributes.edgedefault === "directed",
    attributes: itemOf(top).attributes,
    nodes: [],
    edges: [],
    warnings: more.length > 0 ? [`Read the first of ${counted(more.length + 1, "graph")}.`] : [],
  };
  // A node may hold a graph, which joins the list as it is met.
  const graphs = [top];
  for (const level of graphs) {
    for (const node of childrenOf(level, "node")) {
      graph.nodes.push({ ...itemOf(node), id: node.attributes.id });
      graphs.push(...childrenOf(node, "graph"));
    }
    for (const edge of childrenOf(level, "edge")) {
      graph.edges.push({ ...itemOf(edge), source: edge.attributes.source, target: edge.attributes.target });
    }
  }
  return graph;
}

/** The parser never fetches or expands the entities that a document defines. */
function parseRoot(text: string): XmlElement {
  try {
    const { root } = parseXml(text.replace(/^(\s+)(<\?xml[^>]*>)/, "$2$1"), { includeOffsets: true });
    if (root) return root;
  } catch (error) {
    if (error instanceof RangeError) throw new InputError("this XML is nested too deeply.");
    if (!(error instanceof XmlError)) throw error;
    const cause = error.message.split(" (line ")[0].slice(0, 100);
    throw new InputError(`line ${error.line}, column ${error.column}: not valid XML (${cause}).`);
  }
  throw new InputError("this XML has no elements.");
}

function tagOf({ name }: XmlElement): string {
  return name.slice(name.indexOf(":") + 1);
}

function childrenOf(element: XmlElement, tag?: string): XmlElement[] {
  return element.children.filter(
    (child): child is XmlElement => child instanceof XmlElement && (tag === undefined || tagOf(child) === tag),
  );
}

function occurrences(text: string, part: string): number {
  let count = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) count++;
  return count;
}
