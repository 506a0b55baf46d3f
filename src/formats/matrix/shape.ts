import { InputError } from "../../core/input-error.ts";
import { counted } from "../messages.ts";
import type { Layout } from "./layout.ts";
import type { Nodes } from "./nodes.ts";

/** Checks that the rows make a square or a triangle, and gives the column at which row `i`'s values start. */
export function findShape({ header, labelled, rows }: Layout, nodes: Nodes): (i: number) => number {
  const skip = labelled ? 1 : 0;
  const columns = nodes.ofColumn.length;
  /** Empty cells at the end of a row count or not, as suits. */
  const holds = (i: number, count: number): boolean => rows[i].width - skip <= count && count <= rows[i].length - skip;
  const allHold = (count: (i: number) => number): boolean => rows.every((_, i) => holds(i, count(i)));

  if (rows.length === nodes.ofRow.length) {
    if (allHold(() => columns) || allHold((i) => i + 1) || allHold((i) => i)) return () => 0;
    if (allHold((i) => columns - i)) return (i) => i;
    if (allHold((i) => columns - i - 1)) return (i) => i + 1;
  }

  const expected = header ? columns : commonest(rows.map((row) => row.length - skip));
  const odd = rows.find((_, i) => !holds(i, expected));
  if (odd) {
    const isShort = odd.length - skip < expected;
    const found = counted((isShort ? odd.length : odd.width) - skip, "value");
    const norm = header
      ? `the header on line ${header.line} names ${counted(columns, "node")}`
      : `others have ${expected}`;
    const hint = isShort ? "Write N/A for a pair that was not measured." : "Is a separator inside a name or a number?";
    throw new InputError(`line ${odd.line}: this row has ${found}, but ${norm}. ${hint}`);
  }
  throw new InputError(
    `lines ${rows[0].line} to ${rows[rows.length - 1].line}: the table has ${counted(rows.length, "row")} of ` +
      `${counted(expected, "value")}. A latency matrix is square, with a row and a column for each node.`,
  );
}

function commonest(values: number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best))[0];
}

/**
 * A triangle with no diagonal passes for a table of one node fewer, whose diagonal is as large as its other values.
 * Returns the full table if this is one.
 */
export function restoreDiagonal(table: Float64Array, size: number): Float64Array | undefined {
  let above = false;
  let below = false;
  let least = Number.POSITIVE_INFINITY;
  for (let i = 0; i < table.length && !(above && below); i++) {
    const side = (i % size) - Math.floor(i / size);
    if (side === 0 || Number.isNaN(table[i])) continue;
    if (side > 0) above = true;
    else below = true;
    least = Math.min(least, table[i]);
  }
  const diagonal = Array.from({ length: size }, (_, i) => table[i * size + i]);
  if (above === below || 2 * diagonal.filter((value) => value > 0).length <= size) return undefined;
  if (!diagonal.some((value) => value > least / 4)) return undefined;

  const full = new Float64Array((size + 1) ** 2).fill(Number.NaN);
  for (let row = 0; row < size; row++) {
    full.set(table.subarray(row * size, (row + 1) * size), row * (size + 1) + (above ? 1 : size + 1));
  }
  return full;
}
