import type { Workload } from "../../core/circuits/circuit-spec.ts";
import { PRODUCERS, servicesOfEach } from "../../core/circuits/workload.ts";
import { InputError } from "../../core/input-error.ts";
import { networkSize } from "../../core/network/build-network.ts";
import { LIMITS } from "../../core/parameters.ts";
import type { Scenario } from "../../core/scenario.ts";
import { grouped } from "../messages.ts";

/** Refuses circuits whose settings are each in range, but together too much. `later` are generated on top. */
export function checkWorkloads(
  { network, circuits, workload }: Scenario,
  later: readonly Workload[],
  wasSaved = false,
): void {
  const workloads = workload ? [workload, ...later] : [...later];
  const sum = { circuits: 0, services: 0, near: 0 };
  for (const { services, draw } of circuits) {
    if (draw && services.length === 0) workloads.push({ ...draw, count: 1 });
    else {
      sum.circuits++;
      sum.services += services.length;
    }
  }
  for (const { count, shape, producers = PRODUCERS[shape], maxProducerDistance = 1 } of workloads) {
    sum.circuits += count;
    sum.services += count * servicesOfEach({ shape, producers });
    if (maxProducerDistance < 1) sum.near += count * producers;
  }
  for (const kind of ["circuits", "services"] as const) {
    if (sum[kind] > LIMITS[kind])
      throw new InputError(`there would be ${grouped(sum[kind])} ${kind}, and the limit is ${grouped(LIMITS[kind])}.`);
  }
  const nodes = networkSize(network);
  if (sum.near * nodes > LIMITS.drawingWork && !wasSaved) {
    const limit = grouped(Math.floor(LIMITS.drawingWork / nodes));
    throw new InputError(
      `maxProducerDistance applies to ${grouped(sum.near)} producers, and on ${grouped(nodes)} nodes the limit is ${limit}.`,
    );
  }
}
