import { expect, test } from "vitest";
import { toCsv } from "./csv.ts";

test("keeps text as text, numbers as numbers and the undefined empty", () => {
  expect(
    toCsv(
      ["a", "b, c", "d"],
      [
        ["=1+1", -2.5, null],
        ['say "x"', "@x\ny", "-A1"],
      ],
    ),
  ).toBe('a,"b, c",d\n"\'=1+1",-2.5,\n"say ""x""","\'@x\ny","\'-A1"\n');
});
