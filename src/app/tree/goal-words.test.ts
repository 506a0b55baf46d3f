import { expect, test } from "vitest";
import { Books } from "../../core/dissemination/books.ts";
import { FOLDS, GOALS, SCOPES, TOTALS, VALUES } from "../../core/dissemination/goals.ts";
import { mustWalk } from "./goal-words.ts";

test("the page says that a goal walks subtrees exactly when its books do", () => {
  const terrain = { network: { size: 1 }, published: 0, words: 0 };
  for (const value of Object.keys(VALUES))
    for (const fold of FOLDS)
      for (const scope of SCOPES)
        for (const total of TOTALS) {
          const goal = { ...GOALS.traffic, value, fold, scope, total };
          expect(mustWalk(goal), JSON.stringify(goal)).toBe(new Books(goal, terrain, false).mustWalk);
        }
});
