import type { Group } from "../circuits/group.ts";
import type { Web } from "../circuits/web.ts";
import { pointAt } from "../space/space.ts";
import { anchorUsage, type Latency, type Operator } from "./strategy.ts";

/** A group as a strategy sees it. `points` is the web's `rest` or `position`. */
export function operatorsOf(web: Web, { members }: Group, points: Float64Array): Operator[] {
  return members.map(({ service, parent, parentSpring, tethers }) => ({
    service,
    point: pointAt(points, service),
    host: web.host[service],
    anchors: tethers.map(({ spring, neighbour }) => ({ node: web.host[neighbour], rate: web.rate[spring] })),
    parent,
    parentRate: parent < 0 ? 0 : web.rate[parentSpring],
  }));
}

/** Σ rate · latency over the links of the `counted` operators, each link once. */
export function usageAround(
  operators: readonly Operator[],
  hosts: readonly number[],
  counted: (operator: number) => boolean,
  latency: Latency,
): number {
  let usage = 0;
  for (const [i, { anchors, parent, parentRate }] of operators.entries()) {
    if (counted(i)) usage += anchorUsage(anchors, hosts[i], latency);
    if (parent >= 0 && (counted(i) || counted(parent))) usage += parentRate * latency(hosts[parent], hosts[i]);
  }
  return usage;
}
