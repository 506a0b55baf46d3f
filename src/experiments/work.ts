import type { Work } from "./results.ts";

export function finish<Result>(work: Work<Result>, onProgress?: (share: number) => void): Result {
  for (;;) {
    const slice = work.next();
    if (slice.done) return slice.value;
    onProgress?.(slice.value);
  }
}

/** Runs `work` as the stretch of a larger job between the shares `from` and `to`. */
export function* during<Result>(from: number, to: number, work: Work<Result>): Work<Result> {
  for (;;) {
    const slice = work.next();
    if (slice.done) return slice.value;
    yield from + (to - from) * slice.value;
  }
}

/** One job for each item, with equal shares of the progress. */
export function* each<Item, Result>(items: readonly Item[], job: (item: Item) => Work<Result>): Work<Result[]> {
  const results: Result[] = [];
  for (const [i, item] of items.entries()) {
    results.push(yield* during(i / items.length, (i + 1) / items.length, job(item)));
  }
  return results;
}
