import type { GraphLink, GraphSpec, MatrixSpec } from "./network.ts";
import { Parts } from "./parts.ts";

export interface Repair<Spec> {
  spec: Spec;
  /** One sentence for each rule that applied. */
  warnings: string[];
  /** The nodes outside the largest connected part. */
  dropped: string[];
  /** For each node of `spec`, its number before the repair. */
  kept: number[];
  /** Whether some pair of different nodes had 0 and nothing else. */
  hasZeros: boolean;
}

export interface MatrixRepair extends Repair<MatrixSpec> {
  /** Pairs of kept nodes that were measured in neither direction. */
  missingPairs: number;
}

export interface RepairOptions {
  /** Read every 0 between two nodes as not measured. */
  zerosAreMissing?: boolean;
}

export interface MatrixRepairOptions extends RepairOptions {
  /** The table passed in may be overwritten, which saves a copy of it. */
  inPlace?: boolean;
}

export interface GraphRepairOptions extends RepairOptions {
  /** Links a→b and b→a are the two directions of one link, to be averaged, and not parallel links. */
  directed?: boolean;
}

const NAMES_IN_A_WARNING = 10;
/** A table is merged with its transpose in bands of this many rows, which the processor's cache holds. */
const BAND = 32;

/** `latencyMs` is n × n with a row for each sender; NaN, negative and infinite entries were not measured. */
export function repairMatrix(
  names: string[],
  latencyMs: Float64Array,
  options: MatrixRepairOptions = {},
): MatrixRepair {
  const size = names.length;
  const warnings: string[] = [];
  const labels = uniqueNames(names, warnings);
  const directions = new Directions(options);
  const table = options.inPlace ? latencyMs : new Float64Array(size * size);
  const parts = new Parts(size);
  let diagonals = 0;
  for (let a = 0; a < size; a++) {
    const own = latencyMs[a * size + a];
    if (own !== 0 && !Number.isNaN(own)) diagonals++;
    table[a * size + a] = 0;
  }
  for (let top = 0; top < size; top += BAND) {
    for (let b = top + 1; b < size; b++) {
      for (let a = top, end = Math.min(top + BAND, b); a < end; a++) {
        const merged = directions.merge(latencyMs[a * size + b], latencyMs[b * size + a]);
        table[a * size + b] = merged;
        table[b * size + a] = merged;
        if (parts.count > 1 && !Number.isNaN(merged)) parts.join(a, b);
      }
    }
  }
  directions.report(warnings);
  if (diagonals > 0) warnings.push(`Set the latency from a node to itself to 0 for ${count(diagonals, "node")}.`);

  const { kept, dropped } = keepLargestPart(parts, labels, warnings);
  const keptTable = dropped.length === 0 ? table : subtable(table, size, kept);
  let missingEntries = 0;
  for (let i = 0; i < keptTable.length; i++) if (Number.isNaN(keptTable[i])) missingEntries++;
  const missingPairs = missingEntries / 2;
  if (missingPairs > 0) {
    warnings.push(`Filled ${count(missingPairs, "unmeasured pair")} by the shortest path over measured pairs.`);
  }
  const spec: MatrixSpec = { kind: "matrix", names: kept.map((node) => labels[node]), latencyMs: keptTable };
  return { spec, warnings, dropped, kept, missingPairs, hasZeros: directions.trueZeros > 0 };
}

export function repairGraph(names: string[], links: GraphLink[], options: GraphRepairOptions = {}): Repair<GraphSpec> {
  const warnings: string[] = [];
  const labels = uniqueNames(names, warnings);
  const usable = usableLinks(links, options, warnings);
  const fastest = fastestLinks(usable, names.length, options.directed === true, warnings);
  const merged = mergeDirections(fastest, names.length, options.directed === true, warnings);

  const parts = new Parts(names.length);
  for (const link of merged) parts.join(link.a, link.b);
  const { kept, dropped } = keepLargestPart(parts, labels, warnings);
  const renumbered = new Int32Array(names.length).fill(-1);
  for (let i = 0; i < kept.length; i++) renumbered[kept[i]] = i;
  const spec: GraphSpec = {
    kind: "graph",
    names: kept.map((node) => labels[node]),
    links: merged
      .filter((link) => renumbered[link.a] >= 0)
      .map((link) => ({ ...link, a: renumbered[link.a], b: renumbered[link.b] })),
  };
  const zeros = options.zerosAreMissing ? links : merged;
  return { spec, warnings, dropped, kept, hasZeros: zeros.some(({ a, b, latencyMs }) => a !== b && latencyMs === 0) };
}

/** Turns the two directions of each pair into one latency, and counts the rules it used. */
class Directions {
  private readonly zerosAreMissing: boolean;
  private averaged = 0;
  private oneWay = 0;
  private ignoredZeros = 0;
  trueZeros = 0;

  constructor(options: RepairOptions) {
    this.zerosAreMissing = options.zerosAreMissing === true;
  }

  /** NaN if neither was measured. */
  merge(there: number, back: number): number {
    const hasThere = there > 0 && there < Infinity;
    const hasBack = back > 0 && back < Infinity;
    if (hasThere && hasBack) {
      if (there === back) return there;
      this.averaged++;
      return there / 2 + back / 2;
    }
    const hasZero = there === 0 || back === 0;
    if (hasThere || hasBack) {
      if (hasZero) this.ignoredZeros++;
      else this.oneWay++;
      return hasThere ? there : back;
    }
    if (!hasZero) return Number.NaN;
    this.trueZeros++;
    return this.zerosAreMissing ? Number.NaN : 0;
  }

  report(warnings: string[]): void {
    if (this.averaged > 0) warnings.push(`Took the mean for ${count(this.averaged, "pair")} whose directions differ.`);
    if (this.oneWay > 0) warnings.push(`Used the only measured direction for ${count(this.oneWay, "pair")}.`);
    if (this.ignoredZeros > 0) {
      warnings.push(
        `Read 0 as not measured for ${count(this.ignoredZeros, "pair")} whose other direction is positive.`,
      );
    }
    if (this.trueZeros > 0) {
      const reading = this.zerosAreMissing ? "not measured" : "a true 0 ms";
      warnings.push(`Read 0 as ${reading} for ${count(this.trueZeros, "pair")} of different nodes.`);
    }
  }
}

function usableLinks(links: GraphLink[], options: RepairOptions, warnings: string[]): GraphLink[] {
  const usable: GraphLink[] = [];
  let loops = 0;
  let unmeasured = 0;
  let badWeights = 0;
  for (const link of links) {
    const { a, b, latencyMs, weight } = link;
    if (a === b) loops++;
    else if (!isAmount(latencyMs) || (latencyMs === 0 && options.zerosAreMissing)) unmeasured++;
    else if (weight !== undefined && isAmount(weight)) usable.push({ a, b, latencyMs, weight });
    else {
      if (weight !== undefined) badWeights++;
      usable.push({ a, b, latencyMs });
    }
  }
  if (loops > 0) warnings.push(`Ignored ${count(loops, "self-loop")}.`);
  if (unmeasured > 0) warnings.push(`Ignored ${count(unmeasured, "link")} with no measured latency.`);
  if (badWeights > 0) warnings.push(`Used latency in place of an unusable weight on ${count(badWeights, "link")}.`);
  return usable;
}

/** Keyed by `from × size + to`; the lower node is `from` unless the links are directed. */
function fastestLinks(links: GraphLink[], size: number, directed: boolean, warnings: string[]): Map<number, GraphLink> {
  const fastest = new Map<number, GraphLink>();
  for (const link of links) {
    const key = directed || link.a < link.b ? link.a * size + link.b : link.b * size + link.a;
    const rival = fastest.get(key);
    const gain = rival ? rival.latencyMs - link.latencyMs || weightOf(rival) - weightOf(link) : 1;
    if (gain > 0) fastest.set(key, link);
  }
  const parallel = links.length - fastest.size;
  if (parallel > 0) warnings.push(`Ignored ${count(parallel, "parallel link")}, keeping the fastest for each pair.`);
  return fastest;
}

function mergeDirections(
  links: Map<number, GraphLink>,
  size: number,
  directed: boolean,
  warnings: string[],
): GraphLink[] {
  const directions = new Directions({});
  const merged: GraphLink[] = [];
  for (const link of links.values()) {
    // A link listed once runs both ways, which is no repair.
    const back = (directed && links.get(link.b * size + link.a)) || link;
    if (back !== link && link.a > link.b) continue;
    const both: GraphLink = { a: link.a, b: link.b, latencyMs: directions.merge(link.latencyMs, back.latencyMs) };
    const weight = link.weight ?? back.weight;
    if (weight !== undefined) both.weight = weight / 2 + (back.weight ?? weight) / 2;
    merged.push(both);
  }
  directions.report(warnings);
  return merged;
}

/** The first holder of a label keeps it; later ones take the lowest suffix that no other node has. */
export function uniqueNames(names: string[], warnings: string[]): string[] {
  const taken = new Set(names);
  const nextSuffix = new Map<string, number>();
  let renamed = 0;
  const unique = names.map((name) => {
    let suffix = nextSuffix.get(name);
    if (suffix === undefined) {
      nextSuffix.set(name, 2);
      return name;
    }
    while (taken.has(`${name} (${suffix})`)) suffix++;
    nextSuffix.set(name, suffix + 1);
    renamed++;
    return `${name} (${suffix})`;
  });
  if (renamed > 0) warnings.push(`Made ${count(renamed, "repeated label")} unique by adding a number.`);
  return unique;
}

function keepLargestPart(parts: Parts, names: string[], warnings: string[]): { kept: number[]; dropped: string[] } {
  const kept = parts.largest();
  const isKept = new Set(kept);
  const dropped = names.filter((_, node) => !isKept.has(node));
  if (dropped.length > 0) {
    const unnamed = dropped.length - NAMES_IN_A_WARNING;
    const list = dropped.slice(0, NAMES_IN_A_WARNING).join(", ") + (unnamed > 0 ? ` and ${grouped(unnamed)} more` : "");
    warnings.push(`Dropped ${count(dropped.length, "node")} that cannot reach the largest connected part: ${list}.`);
  }
  return { kept, dropped };
}

export function subtable(table: Float64Array, size: number, nodes: number[]): Float64Array {
  const kept = new Float64Array(nodes.length * nodes.length);
  let at = 0;
  for (const a of nodes) for (const b of nodes) kept[at++] = table[a * size + b];
  return kept;
}

function isAmount(value: number): boolean {
  return value >= 0 && value < Infinity;
}

function weightOf(link: GraphLink): number {
  return link.weight ?? link.latencyMs;
}

function count(amount: number, noun: string): string {
  return `${grouped(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

function grouped(amount: number): string {
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ",");
}
