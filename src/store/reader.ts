import { type Remote, wrap } from "comlink";
import type { ReaderApi } from "../../workers/reader.ts";
import ReaderWorker from "../../workers/reader.ts?worker";

export type { Choices, CircuitsRead } from "../../workers/reader.ts";

/**
 * Gives `use` a reader in a worker of its own, which ends with it. So a large file's memory is given back, and
 * `signal` can stop a reader in the middle of its work.
 */
export function withReader<T>(use: (reader: Remote<ReaderApi>) => Promise<T>, signal?: AbortSignal): Promise<T> {
  const worker = new ReaderWorker();
  return new Promise<T>((resolve, reject) => {
    signal?.addEventListener("abort", () => reject(signal.reason));
    worker.addEventListener("error", ({ message }) =>
      reject(new Error(message ?? "The file reader could not be loaded.")),
    );
    use(wrap<ReaderApi>(worker)).then(resolve, reject);
  }).finally(() => worker.terminate());
}
