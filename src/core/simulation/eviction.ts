import { makeGroup } from "../circuits/group.ts";
import { Status } from "../circuits/web.ts";
import { decide } from "./decide.ts";
import { rehost, reject, withdraw } from "./hosting.ts";
import { admit } from "./mapping.ts";
import { endMulticast, tendFeeds } from "./multicast.ts";
import { circuitsOn, legsOf, springsAround } from "./sharing.ts";
import type { World } from "./world.ts";

/** Brings every node and link back within its limit at once. The latest arrivals leave, and multicast services first. */
export function evict(world: World): void {
  for (const service of overflowingServices(world)) moveOff(world, service);
  clearLinks(world);
}

function placedCircuits(world: World): number[] {
  return world.circuits().filter((circuit) => world.statusOf(circuit) === Status.placed);
}

/** Rejects or ends what the whole network has no slots for, and returns the services that must change node. */
function overflowingServices(world: World): number[] {
  const { web, ledger, sharing } = world;
  let slots = ledger.capacity.reduce((sum, capacity) => sum + capacity, 0);
  const counted = new Set<unknown>();
  const staying: number[] = [];
  const doomed: number[] = [];
  for (const circuit of placedCircuits(world)) {
    const fresh = world
      .operatorsOf(circuit)
      .filter((service) => !counted.has(sharing.instanceOf.get(service) ?? service));
    if (fresh.length > slots) {
      doomed.push(circuit);
      continue;
    }
    slots -= fresh.length;
    for (const service of fresh) counted.add(sharing.instanceOf.get(service) ?? service);
    staying.push(...fresh);
  }
  for (const circuit of doomed) reject(world, circuit);
  for (const [service, feed] of [...sharing.feedOf]) {
    if (feed.users.length > 1 && slots-- >= 1) staying.push(service);
    else dissolve(world, service);
  }
  const load = new Int32Array(world.network.size);
  return staying.filter((service) => ++load[web.host[service]] > ledger.capacity[web.host[service]]);
}

function dissolve(world: World, service: number): void {
  const feed = world.sharing.feedOf.get(service);
  if (!feed) return;
  world.agenda.vacated.add(world.web.host[service]);
  world.agenda.feeds.add(feed.key);
  endMulticast(world, feed);
}

function moveOff(world: World, evicted: number): void {
  const { web, ledger, state } = world;
  const service = web.leader[evicted];
  const host = web.host[service];
  if (web.status[service] !== Status.placed || state.run.totals.load[host] <= ledger.capacity[host]) return;
  const alone = makeGroup(web, [service], springsAround(world, service));
  if (rehost(world, alone, () => decide(world, world.groupOf(service), alone, web.rest, true).choice?.hosts ?? null))
    return;
  if (world.sharing.feedOf.has(service)) dissolve(world, service);
  else for (const circuit of circuitsOn(world, service)) reject(world, circuit);
}

function clearLinks(world: World): void {
  const { ledger } = world;
  const displaced: number[] = [];
  // Ending a multicast service changes other circuits' routes, so one pass may not be enough.
  do {
    for (const circuit of ledger.linksOverflow() ? placedCircuits(world).reverse() : []) {
      const legs = world.springsOf(circuit).flatMap((spring) => legsOf(world, spring));
      if (!legs.some(({ from, to }) => ledger.routeOverflows(from, to))) continue;
      withdraw(world, circuit);
      displaced.push(circuit);
    }
    tendFeeds(world);
  } while (ledger.linksOverflow());
  for (const circuit of displaced.sort((a, b) => a - b)) admit(world, circuit);
}
