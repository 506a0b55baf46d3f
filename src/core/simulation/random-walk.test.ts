import { describe, expect, test } from "vitest";
import { buildNetwork } from "../network/build-network.ts";
import { PARAMETERS } from "../parameters.ts";
import { strategiesFor } from "../placement/strategies.ts";
import { pick, randomStream } from "../random.ts";
import type { Command } from "./commands.ts";
import { replay } from "./engine.ts";
import { foldFrame } from "./picture.ts";
import {
  animateToRest,
  checkInvariants,
  findNonFinite,
  hostsIn,
  lineOf,
  matrixOf,
  randomTree,
  SMALL_TRANSIT_STUB,
  scenarioOn,
} from "./simulation.test-support.ts";
import { Simulation } from "./simulation.ts";

const RATES = [0, 1e-7, 0.1, 1, 2, 7, PARAMETERS.rate.max];
/** Set WALK_SEEDS for a longer hunt. */
const SEEDS = Number(process.env.WALK_SEEDS ?? 7);
const RECIPES = [
  {},
  { popularQueries: 1 },
  { popularQueries: 3 },
  { producers: 2, selectivity: 0, maxProducerDistance: 0.1 },
];
const NETWORKS = {
  "a transit-stub": SMALL_TRANSIT_STUB,
  "a matrix that breaks the triangle inequality": matrixOf(9, (a, b) => ((a * 37 + b * 101) % 13) ** 2),
  "a graph with policy routes": {
    kind: "graph",
    names: ["a", "b", "c", "d", "e"],
    links: [0, 1, 2, 3, 4].map((a) => ({ a, b: (a + 1) % 5, latencyMs: [0, 0.1, 90, 0.2, 7][a], weight: 1 })),
  },
  "zero latencies": lineOf(0, 0, 0, 0),
  "extreme latencies": lineOf(0, 0, 1e-9, 1, 1e9),
  "two nodes": lineOf(0, 10),
  "one node": lineOf(0),
};

function randomCommand(random, { world }) {
  const oneOf = (values) => values[pick(random, values.length)];
  const node = () => pick(random, world.network.size);
  const circuit = pick(random, world.state.entries.length);
  const makers: Partial<Record<Command["type"], [number, () => object]>> = {
    generate: [
      6,
      () => ({ workload: { shape: oneOf(["simple", "complex"]), count: pick(random, 9), ...oneOf(RECIPES) } }),
    ],
    connect: [2, () => ({ producers: Array.from({ length: 1 + pick(random, 3) }, node), consumer: node() })],
    delete: [5, () => ({ circuit })],
    clear: [1, () => ({})],
    "set-rate": [
      5,
      () => ({
        circuit,
        link: pick(random, world.state.entries[circuit]?.circuit.links.length ?? 1),
        rate: oneOf(RATES),
      }),
    ],
    "set-placement": [
      22,
      () => ({
        placement: oneOf([
          { loadMax: oneOf([0, 1, 2, 3]) },
          { loadMax: oneOf([1, 2, 3, 5]) },
          { loadMax: oneOf([null, 4, PARAMETERS.loadMax.max]) },
          { strategy: oneOf(strategiesFor(world.state.network)) },
          { share: oneOf([true, true, false]) },
          { linkMax: oneOf([null, 0, 6, 12, 30]) },
          { capacity: oneOf([{}, { [world.network.names[node()]]: oneOf([0, 1, 9]) }]) },
          { loadWeight: oneOf([0, 5, PARAMETERS.loadWeight.max]) },
          { fallback: oneOf([true, true, false]) },
          { damping: oneOf([0.1, 0.5, 1, 1.7, 2.5]) },
          { forceThreshold: oneOf([0, 0, 5]), median: oneOf([true, false, false]) },
          { k: oneOf([1, 3, 8, PARAMETERS.k.max]) },
          { migrationCost: oneOf([0, 0, 0.01, PARAMETERS.migrationCost.max]) },
        ]),
      }),
    ],
    "set-space": [1, () => ({ space: oneOf([null, { dimensions: oneOf([2, 3]), height: oneOf([true, false]) }]) })],
    restart: [1, () => oneOf([{}, { seed: oneOf([0, 12, PARAMETERS.seed.max]) }])],
    grab: [8, () => ({ service: pick(random, world.web.serviceCount), alone: oneOf([true, false]) })],
    drag: [12, () => ({ node: node() })],
    drop: [1, () => ({})],
    "cancel-drag": [4, () => ({})],
    pull: [4, () => ({ service: pick(random, world.web.serviceCount), point: [node(), oneOf([-1e12, 5]), 1] })],
    fail: [3, () => oneOf([{ nodes: [node()] }, { share: oneOf([0.1, 0.1, 1]) }])],
    restore: [4, () => oneOf([{}, { nodes: [node()] }])],
    "set-conditions": [
      5,
      () => {
        const link = pick(random, world.network.topology?.linkCount ?? 0);
        const links = world.network.topology ? [{ link, factor: oneOf([null, 7]) }] : [];
        const background = [{ node: node(), services: oneOf([0, 1, 5]) }];
        return { conditions: oneOf([{ links }, { background }, { partition: oneOf([[], [], [node(), node()]]) }]) };
      },
    ],
    "let-go": [3, () => ({})],
    move: [4, () => ({ service: pick(random, world.web.serviceCount), node: node() })],
    "set-stepwise": [1, () => ({ stepwise: false })],
  };
  const type = oneOf(Object.entries(makers).flatMap(([type, [weight]]) => new Array(weight).fill(type)));
  return { type, ...makers[type][1]() };
}

function expectPictureOfState(picture, { world: { web, state } }) {
  const { load, traffic } = state.run.totals;
  for (const [seen, truth] of [
    [picture.status, web.status.subarray(0, web.serviceCount)],
    [picture.host, web.host.subarray(0, web.serviceCount)],
    [picture.position, Float32Array.from(web.position.subarray(0, 3 * web.serviceCount))],
    [picture.space.coordinates, state.embedding.coordinates],
    [picture.totals.load, load],
    [picture.totals.linkStress, Float32Array.from(traffic, (units) => units / 1e6)],
    [picture.wiring.rate, Float32Array.from(web.rate.subarray(0, web.springCount))],
    [picture.wiring.to, web.to.subarray(0, web.springCount)],
  ]) {
    expect(seen.join()).toBe(truth.join());
  }
}

describe.each(Object.entries(NETWORKS))("a random walk over every command, on %s", (name, network) => {
  test.each(Array.from({ length: SEEDS }, (_, i) => 11 + i))("keeps every promise, seed %i", (seed) => {
    const random = randomStream(seed, name);
    const tree = randomTree(random, 5, buildNetwork(network, seed).names, RATES);
    const scenario = scenarioOn(network, {
      seed,
      circuits: [tree],
      strategy: strategiesFor(network)[seed % strategiesFor(network).length],
      share: seed % 2 === 1,
      migrationCost: 0,
    });
    const simulation = new Simulation(scenario);
    const log = [];
    let picture = null;
    let midway = null;
    const look = () => {
      checkInvariants(simulation);
      simulation.scoreboard.findAnOptimum();
      const frame = simulation.frame();
      const path = findNonFinite(frame);
      if (path) throw new Error(`frame${path}`);
      picture = foldFrame(picture, frame);
    };
    const advance = (steps) => {
      for (let i = 0; i < steps; i++) simulation.advance();
      look();
    };

    for (let i = 0; i < 120; i++) {
      const command = randomCommand(random, simulation);
      log.push({ step: simulation.step, command });
      simulation.apply(command);
      look();
      if (i === 60) midway = { snapshot: simulation.snapshot(), done: log.length };
      advance(pick(random, 3));
      if (pick(random, 3) === 0) while (!simulation.world.embedded) advance(20);
      if (pick(random, 8) === 0) animateToRest(simulation);
      look();
      if (i % 4 === 0) expectPictureOfState(picture, simulation);
    }

    animateToRest(simulation, look);
    const hosts = hostsIn(simulation);
    const { metrics } = simulation.frame().summary;
    for (let i = 0; i < 10; i++) simulation.advance();
    const still = simulation.frame();
    expect([hostsIn(simulation), still.moved.services.length, still.summary.metrics]).toEqual([hosts, 0, metrics]);

    const again = new Simulation(scenario);
    replay(again, log, simulation.step);
    expect(orderedState(again)).toEqual(orderedState(simulation));
    again.restore(midway.snapshot);
    replay(again, log.slice(midway.done), simulation.step);
    expect(orderedState(again)).toEqual(orderedState(simulation));
    expect(again.scoreboard.metrics()).toEqual(metrics);
  });
});

/** JSON keeps every bit of a finite number, and unlike `toEqual` it sees the order of a set. */
function orderedState(simulation) {
  return JSON.stringify(simulation.snapshot(), (_, value) =>
    value instanceof Set || value instanceof Map || ArrayBuffer.isView(value) ? [...value] : value,
  );
}
