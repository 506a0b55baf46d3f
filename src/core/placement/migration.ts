import type { Choice, Operator } from "./strategy.ts";
import { usageAround } from "./task.ts";

/** Rounding must never count as a gain, or a free move could repeat for ever. */
const LEAST_GAIN = 1e-9;

/**
 * The hosts after the part of `choice` that pays for itself: all of it, or else one operator's move.
 * Null if none does. Every move lowers the usage that the strategy sees, so a network comes to rest.
 */
export function worthwhileMove(
  operators: readonly Operator[],
  choice: Choice,
  migrationCost: number,
  fits: (hosts: number[]) => boolean,
): number[] | null {
  const present = operators.map(({ host }) => host);
  const movers = present.flatMap((host, i) => (host === choice.hosts[i] ? [] : [i]));
  const pays = (hosts: number[], moving: number[]): boolean => {
    const moves = (i: number): boolean => moving.includes(i);
    const gain =
      usageAround(operators, present, moves, choice.latency) - usageAround(operators, hosts, moves, choice.latency);
    let ownUsage = 0;
    for (const mover of moving) ownUsage += usageAround(operators, present, (i) => i === mover, choice.latency);
    return gain > Math.max(migrationCost, LEAST_GAIN) * ownUsage;
  };
  if (movers.length === 0) return null;
  if (pays(choice.hosts, movers)) return choice.hosts;
  if (movers.length === 1) return null;
  for (const mover of movers) {
    const hosts = present.with(mover, choice.hosts[mover]);
    if (pays(hosts, [mover]) && fits(hosts)) return hosts;
  }
  return null;
}
