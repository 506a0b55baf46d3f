import { Role } from "../../core/circuits/circuit.ts";
import type { CircuitDetails, NodeDetails } from "../../core/simulation/details.ts";
import { counted, figure, fixed } from "../../figures/numbers.ts";
import { usePage } from "../../store/store.ts";
import { inTrees } from "../../store/workspace.ts";
import type { Fact } from "../controls/Facts.tsx";

export const ROLE_NAMES: Record<Role, string> = {
  [Role.producer]: "Producer",
  [Role.operator]: "Operator",
  [Role.consumer]: "Consumer",
  [Role.pinned]: "Pinned operator",
  [Role.multicast]: "Multicast service",
};

export function loadOf({ load, capacity, failed, cutOff }: NodeDetails): string {
  if (capacity === null || failed || (cutOff && capacity === 0)) return counted(load, "service");
  return `${fixed(load)} of ${fixed(capacity)}${load >= capacity ? ", full" : ""}`;
}

/** Null for a node that is up and in reach. */
export function troubleOf({ failed, cutOff }: Pick<NodeDetails, "failed" | "cutOff">): string | null {
  return failed ? "Failed" : cutOff ? "Cut off" : null;
}

export function nodeTitle({ name, broker }: NodeDetails): string {
  return `${broker ? (broker.parent < 0 ? "Root" : "Broker") : "Node"} ${name}`;
}

export function nodeFacts(node: NodeDetails): Fact[] {
  const trouble = troubleOf(node);
  const { broker } = node;
  if (broker) {
    return [
      ...(broker.parent < 0 ? [] : [["From the root", `${figure(broker.latencyMs)} ms`] satisfies Fact]),
      ["Children", fixed(broker.children.length)],
      ["Clients", fixed(broker.clients.length)],
      ["Sends", `${figure(broker.outflow)} KB/s`],
    ];
  }
  if (inTrees(usePage.getState())) return [["State", trouble ?? "Not a broker"]];
  const facts: Fact[] = [
    ...(trouble ? [["State", trouble] satisfies Fact] : []),
    ["Load", loadOf(node)],
    ...(node.background > 0 ? [["Background", counted(node.background, "service")] satisfies Fact] : []),
    ["Mean latency", `${figure(node.meanLatencyMs)} ms`],
  ];
  return node.heightMs === null ? facts : [...facts, ["Height", `${fixed(node.heightMs, 1)} ms`]];
}

export function circuitFacts({ networkUsage, optimalUsage, stretch, rejected, suspended }: CircuitDetails): Fact[] {
  if (suspended) return [["State", "Suspended"]];
  if (networkUsage === null) return [["State", rejected ? "Rejected: no room" : "Not placed yet"]];
  return [
    ["Network usage", `${figure(networkUsage)} KB/s·ms`],
    ["Over the optimum", optimalUsage > 0 ? `${fixed(networkUsage / optimalUsage, 3)} ×` : "–"],
    ["Delay stretch", stretch === null ? "–" : `${fixed(stretch, 2)} ×`],
  ];
}
