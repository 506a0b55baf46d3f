import { expect, test } from "vitest";
import { InputError } from "../core/input-error.ts";
import { holds, parseClaim } from "./claims.ts";
import { fillIn, readingsIn } from "./words.ts";

const now = { usage: 1234.4, host: "Salt Lake City", loadMax: null, overOptimal: 1.5, aboveOptimal: 0.026 };
const start = { usage: 2000, aboveOptimal: 0.5 };

test.each([
  ["usage < 0.8 * start.usage", true],
  ["usage<0.5*start.usage", false],
  ["1 < overOptimal <= 1.5", true],
  ["1 < overOptimal < 1.5", false],
  ["2 + 3 * 4 - 2 * 2 == 10", true],
  ["host == 'Salt Lake City'", true],
  ["host != 'Salt Lake City'", false],
  ["host != 3", false],
  ["loadMax != 3", false],
  ["loadMax < 3", false],
  ["2 * host != 1", false],
])("%s is %s", (claim, expected) => expect(holds(claim, now, start)).toBe(expected));

test.each([
  "",
  "usage",
  "usage <",
  "usage = 1",
  "usge < 1",
  "constructor < 1",
  "usage / 2 < 1",
  "alert(1) < 1",
  "host == 'A",
])("refuses “%s”", (claim) => expect(() => parseClaim(claim)).toThrow(InputError));

test("a text's readings are listed and written in", () => {
  const text = "{usage} from {start.usage}, {overOptimal} {aboveOptimal} {start.aboveOptimal} {loadMax} {what} { x }";
  expect(readingsIn(text).slice(0, 2)).toEqual([
    { name: "usage", atStart: false },
    { name: "usage", atStart: true },
  ]);
  const pieces = fillIn(text, now, start);
  expect(pieces.map(({ text }) => text).join("")).toBe("1,234 from 2,000, 1.50 2.6% 50% – {what} { x }");
  expect(pieces.filter(({ isReading }) => isReading)).toHaveLength(6);
});
