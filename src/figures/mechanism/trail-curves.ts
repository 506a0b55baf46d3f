import type { Point } from "../../core/space/space.ts";

/** A series in the unit square, with time running right and its least value at the bottom. */
export interface Curve {
  points: [x: number, y: number][];
  lowest: [x: number, y: number];
  least: number;
  /** The index of the first least value. */
  leastAt: number;
  latest: number;
}

const PLOTTED = 160;

/** The latest samples at which the operator had moved or its springs had changed: time at rest would crowd them out. */
export function recentMotion<Sample extends { at: Point; energy: number }>(trail: readonly Sample[]): Sample[] {
  const changed = ({ at, energy }: Sample, i: number): boolean =>
    i === 0 || energy !== trail[i - 1].energy || at.some((value, axis) => value !== trail[i - 1].at[axis]);
  return trail.filter(changed).slice(-PLOTTED);
}

/** Null if no value is known. */
export function curveOf(values: readonly (number | null)[]): Curve | null {
  const known = values.filter((value) => value !== null);
  if (known.length === 0) return null;
  const [least, most] = [Math.min(...known), Math.max(...known)];
  const place = (value: number, i: number): [number, number] => [
    values.length > 1 ? i / (values.length - 1) : 1,
    most > least ? (most - value) / (most - least) : 1,
  ];
  const leastAt = values.indexOf(least);
  const points = values.flatMap((value, i) => (value === null ? [] : [place(value, i)]));
  return { points, lowest: place(least, leastAt), least, leastAt, latest: known[known.length - 1] };
}
