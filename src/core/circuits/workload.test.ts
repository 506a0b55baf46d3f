import { expect, test } from "vitest";
import { buildNetwork } from "../network/build-network.ts";
import { compileOn, SMALL_TRANSIT_STUB } from "../simulation/simulation.test-support.ts";
import { specOf } from "./compile.ts";
import { drawCircuit } from "./workload.ts";

const network = buildNetwork(SMALL_TRANSIT_STUB, 11);

test.each([
  ["simple", 5, { op: [2, 2, 2, 2], out: [1] }],
  ["complex", 10, { op1: [2, 2, 2], op2: [2, 2, 2], op3: [2, 2, 2], op4: [1, 1, 1], out: [1] }],
])("a %s circuit is a tree on %i distinct nodes, with the model's rates", (shape, pins, inputs) => {
  const circuit = drawCircuit("q", { shape, index: 0 }, network, 11);
  const spec = specOf(circuit, network.names);
  const rates = {};
  for (const { to, rate } of spec.links) rates[to] = [...(rates[to] ?? []), rate];
  expect(rates).toEqual(inputs);
  expect(new Set(spec.services.flatMap(({ pin }) => pin ?? [])).size).toBe(pins);
  expect(compileOn(spec, network.names)).toEqual(circuit);
});
