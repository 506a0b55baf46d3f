import type { Work } from "../experiments/results.ts";
import { finish } from "../experiments/work.ts";
import type { Context } from "./context.ts";

export function withProgress<Result>({ status }: Context, label: string, work: Work<Result>): Result {
  let shown = -1;
  try {
    return finish(work, (share) => {
      const percent = Math.floor(100 * share);
      if (percent !== shown) status?.(`${label}: ${percent}%`);
      shown = percent;
    });
  } finally {
    status?.("");
  }
}

/** Call it once the work has succeeded, so that a refused run prints one message and nothing else. */
export function printWarnings({ err }: Context, warnings: readonly string[]): void {
  for (const warning of warnings) err(`warning: ${warning}\n`);
}
