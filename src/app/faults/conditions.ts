import { useStore } from "zustand";
import type { Conditions } from "../../core/network/conditions.ts";
import type { ConditionsFrame } from "../../core/simulation/frame.ts";
import type { Picture } from "../../core/simulation/picture.ts";
import { bridge } from "../../store/bridge.ts";
import { live } from "../../store/live.ts";

export function useConditions(): ConditionsFrame | undefined {
  return useStore(live, ({ picture }) => picture?.conditions);
}

let unanswered: Promise<void> | null = null;

/** A list is replaced whole, so a change waits for the answer to the last, lest it undo that one. */
export async function changeConditions(change: (picture: Picture) => Partial<Conditions>): Promise<void> {
  while (unanswered) await unanswered;
  const { picture } = live.getState();
  if (!picture) return;
  bridge.send({ type: "set-conditions", conditions: change(picture) });
  unanswered = bridge.caughtUp().then(() => {
    unanswered = null;
  });
}

export function setConditions(conditions: Partial<Conditions>): void {
  void changeConditions(() => conditions);
}

/** Null cuts the link, and 1 mends it. */
export function setLink(link: number, factor: number | null): void {
  void changeConditions(({ conditions }) => ({ links: [...conditions.links, { link, factor }] }));
}

export function setBackground(node: number, services: number): void {
  void changeConditions(({ conditions }) => ({ background: [...conditions.background, { node, services }] }));
}

/** The nodes beyond a gap along the latency space's widest axis, which is its first: a fifth to nearly half of them. */
export function farSide({ space: { coordinates, heights } }: Picture): number[] {
  const along = (node: number): number => coordinates[3 * node];
  const nodes = [...heights.keys()].sort((a, b) => along(b) - along(a));
  const gapAfter = (count: number): number => along(nodes[count - 1]) - along(nodes[count]);
  // The widest gap, so that no cluster is split.
  let best = Math.ceil(nodes.length / 5);
  for (let count = best; count < 0.45 * nodes.length; count++) if (gapAfter(count) > gapAfter(best)) best = count;
  return nodes.slice(0, best);
}
