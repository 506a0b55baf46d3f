import { type Choice, stiffnessOf, type Task } from "./strategy.ts";
import { usageAround } from "./task.ts";

/** Rounding must never count as a gain, or a free move could repeat for ever. */
const LEAST_GAIN = 1e-9;

/**
 * The hosts after the part of `choice` that pays for itself: all of it, or else one operator's move.
 * Null if none does. Every move lowers the usage that the strategy sees, so a network comes to rest.
 */
export function worthwhileMove(
  { operators, crowding }: Task,
  choice: Choice,
  migrationCost: number,
  fits: (hosts: number[]) => boolean,
): number[] | null {
  const present = operators.map(({ host }) => host);
  const movers = present.flatMap((host, i) => (host === choice.hosts[i] ? [] : [i]));
  const { latency } = choice;
  if (movers.length === 0) return null;
  if (!latency) return choice.hosts;
  const pays = (hosts: number[], moving: number[]): boolean => {
    const moves = (i: number): boolean => moving.includes(i);
    let gain = usageAround(operators, present, moves, latency) - usageAround(operators, hosts, moves, latency);
    if (crowding)
      for (const i of moving) gain += stiffnessOf(operators, i) * (crowding(present[i]) - crowding(hosts[i]));
    let ownUsage = 0;
    for (const mover of moving) ownUsage += usageAround(operators, present, (i) => i === mover, latency);
    return gain > Math.max(migrationCost, LEAST_GAIN) * ownUsage;
  };
  if (pays(choice.hosts, movers)) return choice.hosts;
  if (movers.length === 1) return null;
  for (const mover of movers) {
    const hosts = present.with(mover, choice.hosts[mover]);
    if (pays(hosts, [mover]) && fits(hosts)) return hosts;
  }
  return null;
}
