import type { Spread } from "../summary.ts";
import type { Cell } from "./experiment.ts";

export const RANGE = ["Lowest seed", "Highest seed"];
export const BESIDE_PUBLISHED = ["Published", "Ours", ...RANGE];

export function rounded(value: number | null | undefined, decimals: number): number | null {
  // Adding 0 turns −0 into 0.
  return value === null || value === undefined ? null : Number(value.toFixed(decimals)) + 0;
}

/** The mean, the lowest and the highest. */
export function cells(spread: Spread | null, decimals: number, scale = 1): Cell[] {
  return (["mean", "low", "high"] as const).map((part) => rounded(spread && scale * spread[part], decimals));
}

/** A figure in a sentence. */
export function said(value: Spread | number | null | undefined, decimals: number, scale = 1): string {
  if (value === null || value === undefined) return "undefined";
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return (scale * (typeof value === "number" ? value : value.mean)).toLocaleString("en-US", digits);
}

export function percent(share: Spread | number | null | undefined, decimals = 0): string {
  return share === null || share === undefined ? "an undefined share" : `${said(share, decimals, 100)}%`;
}

/** "12% less", for a ratio of 0.88. */
export function moreOrLess(ratio: Spread | null): string {
  if (ratio === null) return "an undefined share more";
  return `${percent(Math.abs(ratio.mean - 1))} ${ratio.mean < 1 ? "less" : "more"}`;
}

export function listed(items: readonly string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

/** Whether two sets of values put the names in the same order, from least to greatest. */
export function compareOrder<Name extends string>(
  names: readonly Name[],
  ours: (name: Name) => number,
  theirs: (name: Name) => number,
): string {
  const [a, b] = [ours, theirs].map((value) => names.toSorted((x, y) => value(x) - value(y)).join(" < "));
  return a === b ? `The order is the same: ${a}.` : `The order differs: ours is ${a}, and theirs ${b}.`;
}
