import { type Circuit, Role } from "../circuits/circuit.ts";
import { makeGroup } from "../circuits/group.ts";
import { appendCircuit, emptyWeb } from "../circuits/web.ts";
import type { Network } from "../network/network.ts";
import { cheapestHosts } from "../placement/optimal.ts";
import { operatorsOf } from "../placement/task.ts";

export interface Optimum {
  usage: number;
  /** A node for each service of the circuit. */
  hosts: number[];
}

/** The least usage of one circuit, alone on the network and under no limit, on nodes other than the `lost`. */
export function optimumOf(circuit: Circuit, network: Network, lost?: Uint8Array): Optimum {
  const web = emptyWeb();
  appendCircuit(web, circuit, 0);
  const unpinned = [...circuit.services.keys()].filter((service) => circuit.services[service].role === Role.operator);
  const group = makeGroup(web, unpinned, [...circuit.links.keys()]);
  const hosts = circuit.services.map(({ pin }) => pin);
  for (const [i, node] of cheapestHosts(operatorsOf(web, group, web.rest), network, lost).entries()) {
    hosts[group.members[i].service] = node;
  }
  let usage = 0;
  for (const { from, to, rate } of circuit.links) usage += rate * network.latency(hosts[from], hosts[to]);
  return { usage, hosts };
}
