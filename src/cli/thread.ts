import { workerData } from "node:worker_threads";
import { expose } from "comlink";
import { handApi } from "../experiments/cores/hand.ts";
import { REPRODUCTION } from "./reproduce/reproduction.ts";

/** Only the progress line waits on a slice. */
const SLICE_MS = 200;

function startSlice(): () => boolean {
  const until = performance.now() + SLICE_MS;
  return () => performance.now() >= until;
}

expose(handApi(startSlice, REPRODUCTION), workerData);
