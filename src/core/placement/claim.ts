import type { Group } from "../circuits/group.ts";
import type { Web } from "../circuits/web.ts";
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
  private readonly web: Web;
  private readonly group: Group;

  constructor(ledger: Ledger, web: Web, group: Group) {
    this.ledger = ledger;
    this.web = web;
    this.group = group;
  }

  has(operator: number, node: number): boolean {
    if (this.ledger.hasSlot(node)) return this.routesFit(operator, node);
    this.refusals[operator] = (this.refusals[operator] ?? 0) + 1;
    if (this.refusals[operator] <= WAITS_FOR) this.passedOver.push(node);
    return false;
  }

  hasSlot(node: number): boolean {
    return this.ledger.hasSlot(node);
  }

  take(operator: number, node: number): void {
    this.ledger.addLoad(node, 1);
    this.route(operator, node, 1);
    this.taken.push(node);
  }

  release(): void {
    for (let operator = this.taken.length - 1; operator >= 0; operator--) {
      this.ledger.addLoad(this.taken[operator], -1);
      this.route(operator, this.taken[operator], -1);
    }
    this.taken.length = 0;
  }

  /** Tried for real, since an operator's routes share links with one another. */
  private routesFit(operator: number, node: number): boolean {
    const { overflows } = this.ledger;
    this.route(operator, node, 1);
    this.route(operator, node, -1);
    return this.ledger.overflows === overflows;
  }

  private route(operator: number, node: number, sign: 1 | -1): void {
    if (!this.ledger.limitsLinks) return;
    const { web, ledger } = this;
    const { service, tethers, parent, parentSpring } = this.group.members[operator];
    const add = (spring: number, other: number): void => {
      if (web.to[spring] === service) ledger.addTraffic(other, node, web.rate[spring], sign);
      else ledger.addTraffic(node, other, web.rate[spring], sign);
    };
    for (const { spring, neighbour } of tethers) add(spring, web.host[neighbour]);
    if (parent >= 0 && parent < this.taken.length) add(parentSpring, this.taken[parent]);
  }
}
