import { describe, expect, test } from "vitest";
import { STRATEGY_NAMES } from "../scenario.ts";
import { reportOf } from "./run.ts";
import {
  animateToRest,
  checkInvariants,
  hostsIn,
  lineOf,
  SMALL_TRANSIT_STUB,
  settledOn,
  star,
} from "./simulation.test-support.ts";

const LINE = lineOf(0, 50, 100, 150);
/** Services 0, 3 and 6 are the producers; the first two share a stream. */
const CIRCUITS = [star("a", [[0, 2]], 3), star("b", [[0, 2]], 3), star("c", [[1, 2]], 0)];

const grab = (service, alone = false) => ({ type: "grab", service, alone });
const drag = (node) => ({ type: "drag", node });
const DROP = { type: "drop" };
const CANCEL = { type: "cancel-drag" };

function play(simulation, ...commands) {
  for (const command of commands) {
    simulation.apply(command);
    animateToRest(simulation, () => checkInvariants(simulation));
  }
  return simulation;
}

const nodesOf = (simulation, id) => reportOf(simulation).circuits.map(({ hosts }) => Number(hosts[id]));
const three = () => settledOn(LINE, { circuits: CIRCUITS });

test("every use of a producer follows it, and operators follow before the drop", () => {
  const simulation = play(three(), grab(0), drag(2));
  expect(nodesOf(simulation, "p0")).toEqual([2, 2, 1]);
  expect(nodesOf(simulation, "op")).toEqual([2, 2, 1]);
  expect(nodesOf(simulation, "out")).toEqual([3, 3, 0]);
});

test("a producer grabbed alone, and any consumer, moves in one circuit only", () => {
  expect(nodesOf(play(three(), grab(3, true), drag(2), DROP), "p0")).toEqual([0, 2, 1]);
  expect(nodesOf(play(three(), grab(2), drag(2), DROP), "out")).toEqual([2, 3, 0]);
});

test("two producers dropped on one node stay distinct", () => {
  const simulation = play(three(), grab(0), drag(1), DROP, grab(6), drag(2), DROP);
  expect(nodesOf(simulation, "p0")).toEqual([1, 1, 2]);
});

test("an operator cannot be dragged, nor anything after a drop or onto a node that does not exist", () => {
  const simulation = play(
    three(),
    grab(1),
    drag(2),
    grab(99),
    drag(2),
    grab(0),
    drag(4),
    drag(Number.NaN),
    DROP,
    drag(2),
    CANCEL,
  );
  expect(hostsIn(simulation)).toEqual(hostsIn(three()));
});

test("a drag outlives the circuit that it began in", () => {
  const simulation = play(three(), grab(0), { type: "delete", circuit: 0 }, drag(2), drag(0));
  expect(nodesOf(simulation, "p0")).toEqual([0, 1]);
});

test("a rejected circuit does not take the room of one that is dragged with it", () => {
  const relay = (id, operators) => {
    const ids = ["p0", ...operators, "out"];
    const services = [{ id: "p0", pin: "0" }, ...operators.map((id) => ({ id })), { id: "out", pin: "3" }];
    return { id, services, links: ids.slice(1).map((to, i) => ({ from: ids[i], to, rate: 1 })) };
  };
  const simulation = settledOn(LINE, {
    loadMax: 1,
    circuits: [star("a", [[1, 2]], 3), relay("b", ["w", "x", "y", "z"]), relay("c", ["op"])],
  });
  play(simulation, { type: "delete", circuit: 0 }, grab(3), drag(2));
  expect(reportOf(simulation).circuits.map(({ placed }) => placed)).toEqual([false, true]);
});

describe.each(STRATEGY_NAMES)("cancelling, under %s", (strategy) => {
  test.each([
    ["simple", null],
    ["simple", 1],
    ["complex", 3],
  ])("puts %s circuits back under Load_max %s", (shape, loadMax) => {
    const simulation = settledOn(SMALL_TRANSIT_STUB, { strategy, loadMax, workload: { shape, count: 20 } });
    const before = reportOf(simulation);
    play(simulation, grab(0), drag(4), drag(27), drag(15));
    expect(reportOf(simulation).circuits).not.toEqual(before.circuits);
    play(simulation, CANCEL);
    expect(reportOf(simulation).circuits).toEqual(before.circuits);
    expect(simulation.scoreboard.metrics().migrations).toBe(0);
  });
});

test("cancelling does not reject a circuit that arrived during the drag", () => {
  const simulation = play(three(), grab(0), { type: "connect", producers: [1], consumer: 2 }, drag(2));
  simulation.apply(CANCEL);
  expect(simulation.scoreboard.metrics()).toMatchObject({ placed: 4, rejected: 0 });
});

test("cancelling keeps a rate that was set during the drag, and the move that it calls for", () => {
  const simulation = play(three(), grab(0), drag(2), { type: "set-rate", circuit: 0, link: 0, rate: 0.1 }, CANCEL);
  expect(nodesOf(simulation, "op")).toEqual([3, 0, 1]);
});

test("a new seed draws a generated circuit again after a cancelled drag, but not after a drop", () => {
  const setUp = { workload: { shape: "simple", count: 5 } };
  const reseeded = (end) =>
    play(settledOn(SMALL_TRANSIT_STUB, setUp), grab(0), drag(1), drag(2), end, { type: "restart", seed: 12 });
  expect(hostsIn(reseeded(CANCEL))).toEqual(hostsIn(settledOn(SMALL_TRANSIT_STUB, { ...setUp, seed: 12 })));
  expect(hostsIn(reseeded(DROP)).slice(0, 4)).toEqual([
    2,
    ...hostsIn(settledOn(SMALL_TRANSIT_STUB, setUp)).slice(1, 4),
  ]);
});
