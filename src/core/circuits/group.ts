import { isUnpinned, Role } from "./circuit.ts";
import type { Web } from "./web.ts";

/** A spring that leaves the group, and the service at its far end. */
export interface Tether {
  spring: number;
  neighbour: number;
}

export interface Member {
  service: number;
  /** An earlier member, or −1. */
  parent: number;
  parentSpring: number;
  tethers: Tether[];
}

/** Unpinned services that are relaxed and mapped together while their neighbours hold still. */
export interface Group {
  /** A forest, parents first, rooted next to a consumer where there is one. */
  members: Member[];
  /** Every spring that touches a member. */
  springs: number[];
}

/** `springs` must hold all those that touch `services`, and may hold others. */
export function makeGroup(web: Web, services: readonly number[], springs: readonly number[]): Group {
  const { from, to } = web;
  const touching = springs.filter((spring) => services.includes(from[spring]) || services.includes(to[spring]));
  if (services.length === 1) {
    const [service] = services;
    const tethers = touching.map((spring) => ({
      spring,
      neighbour: from[spring] === service ? to[spring] : from[spring],
    }));
    return { members: [{ service, parent: -1, parentSpring: -1, tethers }], springs: touching };
  }
  const lastHops = touching.filter((spring) => web.role[to[spring]] === Role.consumer).map((spring) => from[spring]);
  const members: Member[] = [];
  const unseen = new Set(services);
  const add = (service: number, parent: number, parentSpring: number): void => {
    const member: Member = { service, parent, parentSpring, tethers: [] };
    const index = members.push(member) - 1;
    for (const spring of touching) {
      if (from[spring] !== service && to[spring] !== service) continue;
      const neighbour = from[spring] === service ? to[spring] : from[spring];
      if (!services.includes(neighbour)) member.tethers.push({ spring, neighbour });
      else if (unseen.delete(neighbour)) add(neighbour, index, spring);
    }
  };
  for (const root of [...lastHops, ...services]) if (unseen.delete(root)) add(root, -1, -1);
  return { members, springs: touching };
}

/** Whether sharing has tied it to unpinned services outside it. */
export function isInWeb(web: Web, { members }: Group): boolean {
  return members.some(({ tethers }) => tethers.some(({ neighbour }) => isUnpinned(web.role[neighbour])));
}
