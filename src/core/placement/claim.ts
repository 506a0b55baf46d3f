import type { Ledger } from "./ledger.ts";
import type { Room } from "./strategy.ts";

/** An operator waits for at most this many full nodes: the ones it would like best. */
const WAITS_FOR = 32;

/** The room that one group sees during one decision. Release it afterwards: it only holds nodes on trial. */
export class Claim implements Room {
  /** Full nodes that the strategy asked about. */
  readonly passedOver: number[] = [];
  private readonly refusals: number[] = [];
  private readonly taken: number[] = [];
  private readonly ledger: Ledger;

  constructor(ledger: Ledger) {
    this.ledger = ledger;
  }

  has(operator: number, node: number): boolean {
    if (this.ledger.hasSlot(node)) return true;
    this.refusals[operator] = (this.refusals[operator] ?? 0) + 1;
    if (this.refusals[operator] <= WAITS_FOR) this.passedOver.push(node);
    return false;
  }

  hasSlot(node: number): boolean {
    return this.ledger.hasSlot(node);
  }

  take(_operator: number, node: number): void {
    this.ledger.addLoad(node, 1);
    this.taken.push(node);
  }

  release(): void {
    for (const node of this.taken.splice(0)) this.ledger.addLoad(node, -1);
  }
}
