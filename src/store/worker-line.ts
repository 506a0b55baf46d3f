import { type Remote, wrap } from "comlink";
import type { SimulationApi } from "../../workers/simulation.ts";
import SimulationWorker from "../../workers/simulation.ts?worker";

/** One life of the simulation's worker. When it ends, however that happens, every call to it fails. */
export class WorkerLine {
  dead = false;
  private readonly worker = new SimulationWorker();
  private readonly remote = wrap<SimulationApi>(this.worker);
  private readonly pending = new Set<(error: Error) => void>();
  private readonly onDeath: (cause: string) => void;

  constructor(onDeath: (cause: string) => void) {
    this.onDeath = onDeath;
    this.worker.addEventListener("error", ({ message }) => this.end(message || "Its script could not be loaded."));
    // A worker that is ended from outside sends no event, but it does let go of its lock. Only a secure page has locks.
    const lock = `tautline-worker-${Math.random()}`;
    if (navigator.locks)
      this.call((api) => api.hold(lock))
        .then(() => navigator.locks.request(lock, () => this.end("The browser ended it.")))
        .catch(() => {});
  }

  call<Answer extends Promise<unknown>>(use: (api: Remote<SimulationApi>) => Answer): Promise<Awaited<Answer>> {
    if (this.dead) return Promise.reject(new Error("The simulation has stopped."));
    return new Promise((resolve, reject) => {
      this.pending.add(reject);
      void use(this.remote)
        .then((answer) => resolve(answer as Awaited<Answer>), reject)
        .finally(() => this.pending.delete(reject));
    });
  }

  end(cause: string): void {
    if (this.dead) return;
    this.dead = true;
    this.worker.terminate();
    this.onDeath(cause);
    for (const reject of this.pending) reject(new Error("The simulation has stopped."));
  }
}
