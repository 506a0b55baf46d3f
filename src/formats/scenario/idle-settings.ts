import type { CircuitSpec } from "../../core/circuits/circuit-spec.ts";
import { STRATEGIES } from "../../core/placement/strategies.ts";
import { DEFAULT_PLACEMENT, type Scenario, type StrategyName } from "../../core/scenario.ts";
import { quote } from "../messages.ts";

/** A warning for each setting that changes nothing under any of the strategies that will run. */
export function idleSettings(scenario: Scenario, names: readonly StrategyName[], timePasses = false): string[] {
  const { placement, network, workload, circuits, conditions } = scenario;
  const strategies = names.map((name) => STRATEGIES[name]);
  const springs = strategies.some(({ usesSprings }) => usesSprings);
  const baseline = names.some((name) => !STRATEGIES[name].usesSprings && name !== "optimal");
  const reusable =
    workload?.popularQueries !== undefined ||
    circuits.some(({ services }) => services.some(({ operation }) => operation !== undefined));
  const under = `has no effect under ${names.join(" or ")}`;
  const checks: [idle: boolean, warning: string][] = [
    [
      placement.linkMax !== null && network.kind === "matrix",
      "Link_max has no effect: a matrix has no physical links.",
    ],
    [placement.loadWeight > 0 && !springs, `The load weight ${under}: only refined and relaxation use the cost space.`],
    [placement.k !== DEFAULT_PLACEMENT.k && !springs, `k ${under}: only refined and relaxation map a resting point.`],
    [placement.median && !springs, `Seeking the median ${under}: only refined and relaxation have springs.`],
    [!placement.fallback && !baseline, `Turning the fallback off ${under}: only the four baselines have one.`],
    [
      placement.share && !reusable && !strategies.some(({ multicasts }) => multicasts),
      `Sharing ${under}: no multicast services are added, and no operator has an operation to reuse.`,
    ],
    [
      !timePasses && Boolean(conditions && (conditions.churn > 0 || conditions.sliceSeconds !== null)),
      "Churn and a playing trace act only in the page and in `tautline overlay`. Other runs hold the network as it was saved.",
    ],
  ];
  return [...checks.flatMap(([idle, warning]) => (idle ? warning : [])), ...misplacedFields(circuits)];
}

/** The first of each kind, since a slip tends to repeat down the list. */
function misplacedFields(circuits: readonly CircuitSpec[]): string[] {
  const found = new Map<string, string>();
  for (const { id, services, links } of circuits) {
    for (const service of services) {
      const note = (field: string, owner: string): void => {
        const place = `${quote(service.id)} in circuit ${quote(id)}`;
        if (!found.has(field)) found.set(field, `The ${field} of ${place} has no effect: only ${owner} has one.`);
      };
      if (service.stream !== undefined && links.some(({ to }) => to === service.id)) note("stream", "a producer");
      if (service.operation !== undefined && service.pin !== undefined) note("operation", "an unpinned operator");
    }
  }
  return [...found.values()];
}
