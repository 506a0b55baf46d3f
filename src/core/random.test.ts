import { expect, it } from "vitest";
import { randomStream, uniform, uniforms } from "./random.ts";

it.each([0, 1, 1000])("draws %d values at once as it would one at a time", (count) => {
  const [batched, single] = [randomStream(7, "test"), randomStream(7, "test")];
  const values = new Float64Array(count);
  uniforms(batched, values, count);
  expect([...values]).toEqual(Array.from({ length: count }, () => uniform(single)));
  expect(batched).toEqual(single);
});
