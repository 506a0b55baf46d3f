import { expect, test } from "vitest";
import { pick, randomStream } from "../random.ts";
import { checkInvariants, lineOf, SMALL_TRANSIT_STUB, settledOn, star } from "./simulation.test-support.ts";
import { bytesOf } from "./state.ts";
import { Timeline } from "./timeline.ts";
import { Undoable } from "./undo.ts";

const stateOf = (simulation) =>
  JSON.stringify(simulation.snapshot(), (key, value) =>
    key === "network"
      ? 0
      : value instanceof Set || value instanceof Map || ArrayBuffer.isView(value)
        ? [...value]
        : value,
  );

/** Each reading costs 3 ms, so that checkpoints come often. */
function busyClock() {
  let now = 0;
  return () => (now += 3);
}

function crowded() {
  const simulation = settledOn(SMALL_TRANSIT_STUB, { workload: { shape: "simple", count: 8 }, strategy: "relaxation" });
  return { simulation, work: new Undoable({ simulation, title: null }, busyClock()) };
}

test("every moment comes back bit for bit, by rewinding, scrubbing or playing, across drags and undos", () => {
  const { simulation, work } = crowded();
  const random = randomStream(5, "timeline");
  const seen = [stateOf(simulation)];
  const note = () => {
    seen[work.timeline.at] = stateOf(simulation);
  };
  const apply = (command) => note(work.apply(command, seen.length));
  const advance = (steps) => Array.from({ length: steps }, () => note(work.advance()));
  apply({ type: "grab", service: 0, alone: false });
  for (let i = 0; i < 10; i++) advance(3, apply({ type: "drag", node: pick(random, simulation.world.network.size) }));
  apply({ type: "drop" });
  advance(15, apply({ type: "set-placement", placement: { loadMax: 1 } }));
  advance(5, note(work.undo()));
  advance(25, apply({ type: "restart" }));
  const { end } = work.timeline;
  expect(seen).toHaveLength(end + 1);
  const backwards = seen.map((_, i) => end - i);
  for (const moment of [...backwards, ...seen.map(() => pick(random, end + 1)), 0]) {
    work.seek(moment);
    expect(stateOf(simulation) === seen[moment], `moment ${moment}`).toBe(true);
  }
  for (let moment = 1; moment <= end; moment++) {
    work.advance();
    expect(stateOf(simulation) === seen[moment], `playing, moment ${moment}`).toBe(true);
  }
  const { marks } = work.timeline;
  expect(marks.flatMap(({ edit }) => edit ?? [])).toEqual([
    "the drag",
    "changing a setting",
    "undo of changing a setting",
    "the reset",
  ]);
  expect(marks.some(({ edit }) => edit === null)).toBe(true);
});

test("an edit in the past forks, ends a recorded drag, and can be undone back to the lost future", () => {
  const { simulation, work } = crowded();
  work.apply({ type: "grab", service: 0, alone: false }, 1);
  work.apply({ type: "drag", node: 3 }, 1);
  work.apply({ type: "drop" }, 1);
  work.apply({ type: "generate", workload: { shape: "simple", count: 5 } }, 2);
  while (!work.finished) work.advance();
  const future = simulation.scoreboard.metrics();
  work.seek(2);
  expect([work.present.circuits().length, simulation.world.circuits().length]).toEqual([13, 8]);
  expect(work.nextUndo).toBe("the rewind");
  work.apply({ type: "delete", circuit: 7 }, 3);
  expect([work.timeline.inPast, simulation.world.state.run.drag]).toEqual([false, null]);
  expect(work.timeline.marks.flatMap(({ edit }) => edit ?? [])).toEqual(["the drag", "deleting a circuit"]);
  checkInvariants(simulation);
  work.undo();
  expect(simulation.world.circuits()).toHaveLength(8);
  work.undo();
  expect(simulation.scoreboard.metrics()).toEqual(future);
});

test("a refused edit in the past leaves the future as it was", () => {
  const simulation = settledOn(lineOf(0, 10, 20), { circuits: [star("q", [[0, 1]], 2)] });
  const work = new Undoable({ simulation, title: null });
  work.apply({ type: "clear" }, 1);
  work.seek(0);
  expect(() => work.apply({ type: "set-placement", placement: { strategy: "ip-multicast" } }, 2)).toThrow(/routes/);
  expect(work.timeline).toMatchObject({ at: 0, end: 1 });
});

test.each([
  ["cheap", () => 0],
  ["costly", busyClock()],
])("a long run of %s steps stays within its limits, and its oldest kept moment is still right", (_, clock) => {
  const { simulation } = crowded();
  const limits = { moments: 400, checkpoints: 50, bytes: 6 * bytesOf(simulation.snapshot()) };
  const timeline = new Timeline(simulation, { clock, bytesOf, moves: () => 0 }, limits);
  const steps = [simulation.step];
  for (let i = 0; i < 3000; i++) {
    if (i % 7 === 0) timeline.apply({ type: "set-rate", circuit: 0, link: 0, rate: i }, "a rate");
    else timeline.advance();
    steps.push(simulation.step);
    expect(timeline.end - timeline.start).toBeLessThanOrEqual(1.25 * limits.moments);
    expect(timeline.bytes).toBeLessThanOrEqual(limits.bytes);
  }
  expect(timeline.end - timeline.start).toBeGreaterThan(limits.moments / 2);
  expect(timeline.marks.length).toBeLessThan(limits.moments / 5);
  timeline.seek(0);
  expect(simulation.step).toBe(steps[timeline.start]);
});
