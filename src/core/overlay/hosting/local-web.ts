import type { Circuit } from "../../circuits/circuit.ts";
import { type Group, makeGroup } from "../../circuits/group.ts";
import { appendCircuit, emptyWeb, type Web } from "../../circuits/web.ts";
import { type Point, pointAt } from "../../space/space.ts";
import { solveRest } from "../../springs/springs.ts";

/** Working space, which carries nothing from one use to the next: whoever takes it sets the points that it reads. */
const webs = new WeakMap<Circuit, { web: Web; groups: Map<string, Group> }>();

/** A web of one circuit, in which the direct simulation's code can work on `services`. */
export function localWeb(circuit: Circuit, services: readonly number[]): { web: Web; group: Group } {
  let local = webs.get(circuit);
  if (!local) {
    local = { web: emptyWeb(), groups: new Map() };
    appendCircuit(local.web, circuit, 0);
    webs.set(circuit, local);
  }
  const key = services.join();
  const group = local.groups.get(key) ?? makeGroup(local.web, services, [...circuit.links.keys()]);
  local.groups.set(key, group);
  return { web: local.web, group };
}

/** That web, with the group's neighbours on their points and its own resting points solved. */
export function solvedWeb(
  circuit: Circuit,
  services: readonly number[],
  pointOf: (neighbour: number) => Point,
  median: boolean,
): { web: Web; group: Group } {
  const { web, group } = localWeb(circuit, services);
  for (const { tethers } of group.members) {
    for (const { neighbour } of tethers) {
      for (const points of [web.position, web.rest]) points.set(pointOf(neighbour), 3 * neighbour);
    }
  }
  solveRest(web, group, median);
  return { web, group };
}

/** By service. */
export function restingPoints(...task: Parameters<typeof solvedWeb>): Record<number, Point> {
  const { web, group } = solvedWeb(...task);
  return Object.fromEntries(group.members.map(({ service }) => [service, pointAt(web.rest, service)]));
}
