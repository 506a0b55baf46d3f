import { InputError } from "../input-error.ts";
import type { Placed } from "../scenario.ts";
import { jumpToRest } from "../springs/springs.ts";
import { evict } from "./eviction.ts";
import { install, reject } from "./hosting.ts";
import { startMulticast } from "./multicast.ts";
import { balanceWeb } from "./resting.ts";
import { feedKey } from "./sharing.ts";
import { emptyAgenda } from "./state.ts";
import type { World } from "./world.ts";

/** Puts arriving circuits on their saved hosts, at rest. Nothing then moves until something changes. */
export function resume(world: World, { hosts, multicast, migrations, measurements }: Placed): void {
  const { state, sharing } = world;
  const { run, placement } = state;
  const names = world.groundwork.nodeOf(world.network);
  const nodeOf = (name: string): number => {
    const node = names.get(name);
    if (node === undefined) throw new InputError(`a saved host is "${name}", which is not a node of the network.`);
    return node;
  };
  // The limits may hold only once the multicast services are in.
  state.placement = { ...placement, loadMax: null, linkMax: null, capacity: {} };
  world.limitsChanged();
  for (const circuit of world.circuits()) {
    const saved = hosts.get(world.entry(circuit).circuit.id);
    const nodes = world.operatorsOf(circuit).map((service) => saved?.get(world.serviceAt(service).id));
    if (saved === null) reject(world, circuit);
    else if (!saved || !nodes.every((name) => name !== undefined) || !install(world, circuit, nodes.map(nodeOf)))
      continue;
    run.agenda.arrivals.delete(circuit);
  }
  for (const { producer, stream, host } of multicast) {
    const feed = sharing.feeds.get(feedKey(nodeOf(producer), stream));
    const isNeeded = feed && (feed.users.length > 1 || placement.linkMax !== null);
    if (isNeeded && !feed.multicast) startMulticast(world, feed, nodeOf(host));
  }
  // Starved too is a last user that keeps its multicast service as a relay.
  for (const { key, multicast, users } of sharing.feeds.values())
    if (multicast ? users.length < 2 : users.length > 1) sharing.starved.add(key);
  balanceWeb(world);
  for (const id of run.agenda.awake) {
    jumpToRest(run.web, world.group(id));
    // Which nodes it waited for is not saved, so it looks again when a limit is raised.
    if (!run.agenda.arrivals.has(id) && !run.rejected.has(id)) run.waiting.set(id, []);
  }
  run.agenda = { ...emptyAgenda(), arrivals: run.agenda.arrivals };
  Object.assign(run, { migrations, measurements, firstSettling: run.agenda.arrivals.size === world.circuits().length });
  state.placement = placement;
  world.limitsChanged();
  // Only a file edited by hand has hosts that break its limits.
  const { ledger } = world;
  if (ledger.linksOverflow() || run.totals.load.some((load, node) => load > ledger.capacity[node])) evict(world);
}
