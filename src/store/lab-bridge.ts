import type { Remote } from "comlink";
import type { LabApi } from "../../workers/lab.ts";
import type { Crew } from "../../workers/lab-crew.ts";
import { bridge } from "./bridge.ts";
import { isAtRest, type Job, keyOf, SLOTS, type Slot, sceneKey, type Task, useLab } from "./lab.ts";
import { coresFor, newCrew, startLabWorker } from "./lab-crew.ts";
import { usePage } from "./store.ts";
import { answerOf } from "./workers.ts";

interface Order {
  id: number;
  task: Task;
  key: string;
  /** Does the runs that the task hands out, and has no workers until then. */
  crew?: Crew;
  isWaiting?: boolean;
}

/** A worker, and what it has been told. */
interface Line {
  api: Remote<LabApi>;
  /** Ends every call in flight, which a dead worker would never answer. */
  life: AbortController;
  sceneId: unknown;
  sceneKey: string | null;
  started: Set<number>;
}

/** One run cannot be interrupted, so a worker that is still on unwanted work after this long is replaced. */
const PATIENCE_MS = 2000;

/** Has the lab's first worker run each task, and a pool do its runs. It asks for each slice of work, so an idle lab does nothing. */
class LabBridge {
  private line: Line | null = null;
  private readonly orders = new Map<Slot, Order>();
  private ordersSoFar = 0;
  private inHand: Order | null = null;
  private impatience: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    usePage.subscribe(() => void this.pump());
  }

  /** Results that the slot already holds for the same key are kept; any others are discarded. */
  request(slot: Slot, task: Task, key: string): void {
    const job = useLab.getState()[slot];
    if (job?.key === key && job.status === "done") return;
    this.withdraw(slot);
    this.orders.set(slot, { id: this.ordersSoFar++, task, key });
    useLab.setState({ [slot]: { key, status: "running", share: 0, findings: [], problem: null } });
    void this.pump();
  }

  withdraw(slot: Slot): void {
    const order = this.orders.get(slot);
    if (!order) return;
    this.orders.delete(slot);
    order.crew?.dismiss();
    if (this.line?.started.delete(order.id)) void this.line.api.drop(order.id);
    this.stopWaitingFor(order);
  }

  cancel(slot: Slot): void {
    this.update(slot, { status: "cancelled" });
    this.orders.get(slot)?.crew?.dismiss();
    this.stopWaitingFor(this.orders.get(slot));
  }

  resume(slot: Slot): void {
    if (this.orders.get(slot) === this.inHand) clearTimeout(this.impatience);
    this.update(slot, { status: "running" });
    void this.pump();
  }

  private stopWaitingFor(order: Order | undefined): void {
    if (order !== this.inHand) return;
    clearTimeout(this.impatience);
    this.impatience = setTimeout(() => this.line?.life.abort(null), PATIENCE_MS);
  }

  private update(slot: Slot, changes: Partial<Job>): void {
    useLab.setState((lab) => (lab[slot] ? { [slot]: { ...lab[slot], ...changes } } : lab));
  }

  private async pump(): Promise<void> {
    while (!this.inHand && isAtRest(usePage.getState())) {
      const next = SLOTS.flatMap((slot) => {
        const order = this.orders.get(slot);
        const wanted = order && useLab.getState()[slot]?.status === "running";
        return wanted && order.key === keyOf(order.task, usePage.getState()) ? [{ slot, order }] : [];
      }).at(0);
      if (!next) return;
      const { slot, order } = next;
      this.inHand = order;
      try {
        await this.advance(slot, order);
      } catch (error) {
        // Null is a worker replaced on purpose.
        if (error !== null && this.orders.get(slot) === order) {
          this.withdraw(slot);
          this.update(slot, { status: "failed", problem: error instanceof Error ? error.message : String(error) });
        }
      } finally {
        clearTimeout(this.impatience);
        this.inHand = null;
      }
    }
  }

  private async advance(slot: Slot, order: Order): Promise<void> {
    this.line ??= this.spawn();
    const { line } = this;
    const isWanted = (): boolean => this.orders.get(slot) === order;
    if (!line.started.has(order.id)) {
      // Churn changes which nodes are down without changing the key, and this task must know them as they are.
      if (order.task.kind === "migration") line.sceneKey = null;
      if (!(await this.shareScene(line)) || !isWanted()) return;
      // A new worker starts the task again from its beginning.
      this.update(slot, { share: 0, findings: [] });
      line.started.add(order.id);
      order.isWaiting = false;
      order.crew = newCrew(await answerOf(line.life.signal, line.api.start(order.id, order.task, coresFor(slot))));
      return;
    }
    const fromPool = order.isWaiting ? await order.crew?.advance() : undefined;
    if (!isWanted()) return;
    const { share, done, findings, batch, isWaiting } = await answerOf(
      line.life.signal,
      line.api.advance(order.id, fromPool),
    );
    if (!isWanted()) return;
    if (batch) order.crew?.take(batch);
    order.isWaiting = isWaiting;
    const before = useLab.getState()[slot]?.findings ?? [];
    this.update(slot, { share, findings: findings.length > 0 ? [...before, ...findings] : before });
    if (!done) return;
    this.withdraw(slot);
    this.update(slot, { status: "done" });
  }

  /** False if the scene changed while it was being fetched. */
  private async shareScene(line: Line): Promise<boolean> {
    const page = usePage.getState();
    const key = sceneKey(page);
    if (line.sceneKey === key) return true;
    const { network, ...scenario } = await bridge.scenario();
    if (!isAtRest(usePage.getState()) || sceneKey(usePage.getState()) !== key) return false;
    await answerOf(line.life.signal, line.api.setUp(scenario, line.sceneId === page.sceneId ? null : network));
    Object.assign(line, { sceneId: page.sceneId, sceneKey: key });
    return sceneKey(usePage.getState()) === key;
  }

  private spawn(): Line {
    const { api, life } = startLabWorker();
    life.signal.addEventListener("abort", () => {
      this.line = null;
      for (const { crew } of this.orders.values()) crew?.dismiss();
    });
    return { api, life, sceneId: null, sceneKey: null, started: new Set() };
  }
}

export const lab = new LabBridge();
