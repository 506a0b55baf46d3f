import { beforeEach, expect, test } from "vitest";
import { clearCourse, courseTo, extendCourse, MOST_READINGS, useCourse } from "../../store/course.ts";
import { courseCharts } from "./course-charts.ts";

function frame({ at, end = at, step = at, stale = false, sent = null }) {
  const summary = {
    step,
    metrics: { placed: 1, networkUsage: step, migrations: 0 },
    optimalUsage: 1,
    optimumIsStale: stale,
    overlay: sent && { seconds: step / 60, tuples: { lost: 0 } },
  };
  const controlBytes = sent && Float64Array.from(sent);
  extendCourse({ summary, space: { progress: 1 } }, { time: { start: 0, at, end }, controlBytes }, false);
}
const course = (moment = Number.POSITIVE_INFINITY) => courseTo(useCourse.getState().readings, moment);
const steps = (moment) => course(moment).map(({ step }) => step);

beforeEach(clearCourse);

test("a rewind hides later readings, and a fork forgets them", () => {
  for (let at = 0; at <= 240; at += 20) frame({ at });
  frame({ at: 70, end: 240 });
  expect(steps(70)).toEqual([0, 60]);
  expect(steps(240)).toEqual([0, 60, 120, 180, 240]);
  frame({ at: 125 });
  expect(steps()).toEqual([0, 60, 125]);
});

test("an undo takes back its steps, and a rewind to before it has them again", () => {
  for (let at = 0; at <= 180; at += 60) frame({ at });
  frame({ at: 181, step: 70 });
  expect(steps()).toEqual([0, 60, 70]);
  expect(steps(180)).toEqual([0, 60, 120, 180]);
});

test("the busiest node is that of the last second, not of all time", () => {
  frame({ at: 0, sent: [9000, 0] });
  frame({ at: 120, sent: [9100, 500] });
  expect(course().at(-1).control).toEqual({ mean: 150, busiest: 250 });
});

test("the record is bounded", () => {
  for (let second = 0; second < 700; second++) frame({ at: 60 * second });
  expect(course()).toHaveLength(MOST_READINGS);
});

test("a stale optimum leaves a gap in its line and its column", () => {
  for (let second = 0; second < 5; second++) frame({ at: 60 * second, stale: second === 2 });
  const [{ chart, rows }] = courseCharts(course());
  expect(chart.series.slice(1).map(({ points }) => points.map(({ x }) => x))).toEqual([
    [0, 1],
    [3, 4],
  ]);
  expect(rows.map((row) => row.at(-1))).toEqual([1, 1, null, 1, 1]);
});
