import { InputError } from "../../core/input-error.ts";
import { networkSize } from "../../core/network/build-network.ts";
import type { TransitStubSpec } from "../../core/network/network.ts";
import { repairGraph, repairMatrix } from "../../core/network/repair.ts";
import { LIMITS } from "../../core/parameters.ts";
import { counted, grouped, quote } from "../messages.ts";
import type { NetworkReading } from "../network-file.ts";
import type { NetworkField } from "./schema.ts";

export type OpenNetwork = (path: string) => NetworkReading;

/** A scenario's `network` field, as the core takes it. */
export function readNetwork(network: NetworkField, openNetwork: OpenNetwork | undefined): NetworkReading {
  switch (network.kind) {
    case "transit-stub":
      return fromTransitStub(network);
    case "matrix":
      return fromMatrix(network);
    case "graph":
      return fromGraph(network);
    case "file":
      if (openNetwork) return openNetwork(network.path);
      throw new InputError(
        `network.path names another file, ${quote(network.path)}, which only the command line can follow. ` +
          "Open that file itself, or put the network in the scenario.",
      );
  }
}

function fromTransitStub(spec: TransitStubSpec): NetworkReading {
  const nodes = networkSize(spec);
  if (nodes > LIMITS.graphNodes) {
    throw new InputError(`network would have ${grouped(nodes)} nodes, and the limit is ${grouped(LIMITS.graphNodes)}.`);
  }
  // Domains are random graphs in which roughly half of all pairs are linked.
  const routers = spec.transitDomains * spec.routersPerDomain;
  const links =
    (spec.transitDomains ** 2 + routers * spec.routersPerDomain + (nodes - routers) * spec.nodesPerStub) / 4;
  if (links > LIMITS.graphLinks) {
    const found = `about ${grouped(Math.round(links))} links, and the limit is ${grouped(LIMITS.graphLinks)}`;
    throw new InputError(`network would have ${found}. Use smaller domains and stubs.`);
  }
  return { spec, warnings: [], dropped: [] };
}

function fromMatrix({ names, latencyMs: rows }: Extract<NetworkField, { kind: "matrix" }>): NetworkReading {
  const size = rows.length;
  if (size === 0) throw new InputError("network.latencyMs is empty, but must have a row for each node.");
  if (names && names.length !== size) {
    const found = `${counted(names.length, "name")}, but network.latencyMs has ${counted(size, "row")}`;
    throw new InputError(`network.names has ${found}.`);
  }
  const odd = rows.findIndex((row) => row.length !== size);
  if (odd >= 0) {
    const found = counted(rows[odd].length, "value");
    throw new InputError(`network.latencyMs[${odd}] has ${found}, but must have ${size}, one for each node.`);
  }
  const latencyMs = new Float64Array(size * size);
  for (const [i, row] of rows.entries()) {
    latencyMs.set(
      row.map((value) => (value === null || value < 0 ? Number.NaN : value)),
      i * size,
    );
  }
  return repairMatrix(names ?? rows.map((_, i) => String(i)), latencyMs);
}

function fromGraph({ names, links }: Extract<NetworkField, { kind: "graph" }>): NetworkReading {
  if (names.length === 0) throw new InputError("network.names is empty, but must name each node.");
  const nodeOf = new Map<string, number>();
  for (const [i, name] of names.entries()) {
    if (nodeOf.has(name)) {
      throw new InputError(`network.names[${i}] repeats ${quote(name)}, so links cannot tell the two nodes apart.`);
    }
    nodeOf.set(name, i);
  }
  const numbered = links.map((link, i) => {
    const end = (key: "a" | "b"): number => {
      const node = nodeOf.get(link[key]);
      if (node !== undefined) return node;
      throw new InputError(`network.links[${i}].${key} is ${quote(link[key])}, which is not in network.names.`);
    };
    return { ...link, a: end("a"), b: end("b") };
  });
  return repairGraph(names, numbered);
}
