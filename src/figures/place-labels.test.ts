import { expect, test } from "vitest";
import { LIGHT } from "./palette.ts";
import { placeLabels } from "./place-labels.ts";

const VIEW = { width: 200, height: 100 };
const lettering = { size: 10, scale: 1, theme: LIGHT, measure: () => 60 };

function placed(x, sides, edges) {
  const label = { at: [x, 50, 1], text: "name", colour: LIGHT.text, sides, gap: 5 };
  return placeLabels([label], (at) => at, VIEW, lettering, edges).texts[0];
}

test("a label by the view's edge slides into the view", () => {
  expect(placed(10, ["below"]).x).toSatisfy((x) => x > 0 && x < 10);
  expect(placed(190, ["above"]).x + 60).toSatisfy((right) => right > 190 && right < 200);
});

test("a label takes a side or a corner that no edge crosses", () => {
  const sides = ["above", "below"];
  const [upRight, downRight] = [20, 80].map((y) => [100, 50, 160, y]);
  expect(placed(100, sides, [downRight])).toEqual(placed(100, ["above"]));
  expect(placed(100, sides, [upRight])).toEqual(placed(100, ["below"]));
  expect(placed(100, sides, [upRight, downRight])).toEqual({ ...placed(100, ["above"]), x: 40 });
});
