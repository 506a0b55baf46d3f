import { describe, expect, test } from "vitest";
import { CALM } from "../../core/network/conditions.ts";
import { STRATEGY_NAMES } from "../../core/scenario.ts";
import { Groundwork } from "../../core/simulation/groundwork.ts";
import {
  findNonFinite,
  hostsIn,
  lineOf,
  SMALL_TRANSIT_STUB,
  scenarioOn,
  star,
} from "../../core/simulation/simulation.test-support.ts";
import { Simulation } from "../../core/simulation/simulation.ts";
import { withPlacement } from "../../experiments/runs.ts";
import { estimateText } from "../estimate-text.test-support.ts";
import { filmOf, takesOf } from "./film.ts";
import { stopsBetween } from "./sweep-takes.ts";

const LOOK = {
  panes: "both",
  dark: false,
  camera: null,
  cameraAspect: 1.5,
  flat: false,
  showLinks: true,
  showStress: false,
  loadIsUp: false,
  onWorld: true,
};
const RELAXATION = { kind: "relaxation", unfold: false };
const UNFOLDING = { kind: "relaxation", unfold: true };
const SWEEP = { kind: "sweep", loadMax: 1 };

function scene(setUp = {}) {
  return scenarioOn(SMALL_TRANSIT_STUB, { workload: { shape: "simple", count: 60 }, ...setUp });
}

function film(scenario, story, look = {}, seconds = 2) {
  const takes = takesOf(scenario, story, new Groundwork());
  const { timeline, frame } = filmOf(takes, { story, look: { ...LOOK, ...look }, seconds }, estimateText);
  const moments = Array.from({ length: timeline.frameCount }, (_, index) => timeline.at(index));
  return { takes, timeline, frame, moments };
}

function textsOf(shapes) {
  return shapes.flatMap((shape) => (shape.kind === "group" ? textsOf(shape.shapes) : (shape.text ?? [])));
}

describe.each([
  ["a relaxation", RELAXATION],
  ["an unfolding", UNFOLDING],
  ["a sweep", SWEEP],
])("%s", (_, story) => {
  test.each([...STRATEGY_NAMES.map((strategy) => ({ strategy })), { share: true }, { loadMax: 2 }])(
    "ends as a real run does, under %o",
    (setUp) => {
      const scenario = scene(setUp);
      const real = new Simulation(story === SWEEP ? withPlacement(scenario, { loadMax: 1 }) : scenario);
      real.settle();
      const last = film(scenario, story).moments.at(-1);
      expect([...last.after.host]).toEqual(hostsIn(real));
      expect(last.after.summary.metrics.networkUsage).toBeCloseTo(real.scoreboard.metrics().networkUsage, 3);
      expect(last.migrations.size).toBe(0);
    },
  );

  test.each([
    [{}, {}],
    [{ strategy: "random" }, { flat: true, dark: true }],
    [
      { share: true, loadWeight: 5, linkMax: 40 },
      { loadIsUp: true, showStress: true, camera: { target: [0, 0, 0], azimuth: 1, polar: 1, distance: 900 } },
    ],
  ])("draws only finite numbers, under %o", (setUp, look) => {
    const { frame } = film(scene(setUp), story, look);
    for (let index = 0; index < 60; index += 6) expect(findNonFinite(frame(index))).toBeNull();
  });

  test("holds its first and last frames, and a held frame is the one before it", () => {
    const { timeline, moments } = film(scene(), story, {}, 8);
    expect(moments).toHaveLength(240);
    expect([15, 120, 210].map((index) => timeline.isHeld(index))).toEqual([true, false, true]);
    for (const [index, { after, share, migrations }] of moments.entries()) {
      if (!timeline.isHeld(index)) continue;
      expect(after).toBe(moments[index - 1].after);
      expect([share, migrations.size, moments[index - 1].share]).toEqual([1, 0, 1]);
    }
  });

  test("says so when there are no circuits", () => {
    expect(() => film(scenarioOn(SMALL_TRANSIT_STUB), story)).toThrow(/no circuits/);
  });
});

test("a relaxation starts with operators on their consumers, and goes through its acts in order", () => {
  const line = scenarioOn(lineOf(0, 10, 50, 100), { circuits: [star("q", [[0, 3]], 3)] });
  const { moments, frame } = film(line, RELAXATION);
  const { host, position } = moments[0].after;
  const [operator, consumer] = [host.indexOf(-1), host.indexOf(3)];
  expect(position.slice(3 * operator, 3 * operator + 3)).toEqual(position.slice(3 * consumer, 3 * consumer + 3));
  expect(findNonFinite(frame(20))).toBeNull();
  expect([...new Set(film(scene(), UNFOLDING).moments.map(({ title }) => title))]).toEqual([
    "Latency space unfolds",
    "Operators slide to rest",
    "Operators take their hosts",
  ]);
});

test("a sweep falls from no limit, shows migrations, and writes its figures", () => {
  const { takes, moments, frame } = film(scene({ loadMax: 3, seed: 1 }), { kind: "sweep", loadMax: 0 });
  const [free, ...limits] = takes.map(({ picture }) => picture.summary.placement.loadMax);
  expect(free).toBeNull();
  expect(limits).toEqual(limits.toSorted((a, b) => b - a));
  expect(moments.some(({ migrations }) => migrations.size > 0)).toBe(true);
  expect(textsOf(frame(0).shapes)).toEqual(
    expect.arrayContaining(["no limit", "Strategy: refined · 60 circuits · seed 1"]),
  );
  expect(textsOf(frame(59).shapes)).toEqual(expect.arrayContaining(["Load_max 0", "Rejected", "60"]));
});

test("a sweep ends on the scene's own limit unless told, and refuses one that moves nothing", () => {
  const { takes } = film(scene({ loadMax: 2 }), { kind: "sweep", loadMax: null });
  expect(takes.at(-1).picture.summary.placement.loadMax).toBe(2);
  expect(() => film(scene(), { kind: "sweep", loadMax: 500 })).toThrow(/500 moves nothing/);
});

test("a sweep's stops are under the peak, and end on the chosen limit", () => {
  expect(stopsBetween(2, 1)).toEqual([1]);
  expect(stopsBetween(29, 5)).toEqual([22, 17, 12, 9, 7, 5]);
});

test("a scene under the protocol and churn is recorded as the direct simulation, with its failed nodes left down", () => {
  const { names } = new Groundwork().network(SMALL_TRANSIT_STUB, scene().seed);
  const failed = names.slice(-2);
  const still = { ...scene(), conditions: { ...CALM, background: {}, failed } };
  const conditions = { ...still.conditions, churn: 0.5, churned: failed };
  const restless = { ...still, conditions, protocol: { on: true, loss: 0, stateKB: 100 } };
  const [expected, recorded] = [still, restless].map((one) => takesOf(one, RELAXATION, new Groundwork()));
  expect(recorded.map(({ picture }) => picture.host)).toEqual(expected.map(({ picture }) => picture.host));
  expect(recorded.at(-1).picture.summary.metrics.suspended).toBeGreaterThan(0);
});
