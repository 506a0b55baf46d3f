import type { Network } from "../network/network.ts";
import { pick, type Random, randomStream } from "../random.ts";
import { type Circuit, type Link, Role, type Service } from "./circuit.ts";
import type { Shape } from "./circuit-spec.ts";

const PRODUCER_RATE = 2;
const OPERATOR_RATE = 1;
const PRODUCERS: Record<Shape, number> = { simple: 4, complex: 9 };

/** How a generated circuit was drawn, so that another seed can draw it again. */
export interface Draw {
  shape: Shape;
  /** Its place among the generated circuits. Each has its own stream, so batch sizes do not matter. */
  index: number;
}

export function drawCircuit(id: string, { shape, index }: Draw, network: Network, seed: number): Circuit {
  const [consumer, ...producers] = drawNodes(randomStream(seed, "workload", index), PRODUCERS[shape] + 1, network.size);
  return joinProducers(id, shape, producers, consumer, network.names);
}

/** Distinct nodes, for as long as the network has more to give. */
function drawNodes(random: Random, count: number, size: number): number[] {
  const nodes: number[] = [];
  while (nodes.length < count) {
    const node = pick(random, size);
    if (nodes.length >= size || !nodes.includes(node)) nodes.push(node);
  }
  return nodes;
}

/** Simple: one operator takes every producer. Complex: three operators share them and feed a fourth. */
export function joinProducers(
  id: string,
  shape: Shape,
  producers: readonly number[],
  consumer: number,
  names: readonly string[],
): Circuit {
  const services = producers.map(
    (pin, i): Service => ({ id: `p${i + 1}`, role: Role.producer, pin, stream: names[pin] }),
  );
  const operators = shape === "simple" ? ["op"] : ["op1", "op2", "op3", "op4"];
  const first = services.length;
  const last = first + operators.length - 1;
  const takers = Math.max(1, operators.length - 1);
  const links = producers.map(
    (_, i): Link => ({ from: i, to: first + Math.floor((i * takers) / producers.length), rate: PRODUCER_RATE }),
  );
  for (const operator of operators) {
    const from = services.push({ id: operator, role: Role.operator, pin: -1 }) - 1;
    links.push({ from, to: from === last ? last + 1 : last, rate: OPERATOR_RATE });
  }
  services.push({ id: "out", role: Role.consumer, pin: consumer });
  return { id, services, links };
}
