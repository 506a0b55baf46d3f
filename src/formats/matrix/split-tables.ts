import { isText, readQuantity } from "../table/cell.ts";
import type { Row, Table } from "../table/table.ts";
import { isComment, isNumeric, widest } from "./body.ts";

export interface TitledTable {
  /** Empty if it has none. */
  title: string;
  table: Table;
}

/** The matrices of a file that holds several, one under another. Undefined if it holds one. */
export function splitTables(table: Table): TitledTable[] | undefined {
  const { rows } = table;
  // "Slice 2", unlike "A,0" at the tip of a triangle.
  const isCaption = (row: Row, next: Row | undefined): boolean =>
    isComment(row) ||
    (isText(row.lead) &&
      row.values <= 1 &&
      next !== undefined &&
      (row.values === 1 || row.filled === 1) &&
      (next.width > row.width + 1 || !isNumeric(next) || !isText(next.lead)));

  const blocks: { captions: Row[]; above: Row[]; body: Row[] }[] = [];
  for (const [i, row] of rows.entries()) {
    const part = isCaption(row, rows[i + 1]) ? "captions" : isNumeric(row) ? "body" : "above";
    const previous = blocks.at(-1)?.body.at(-1);
    if (i === 0 || (previous && (part !== "body" || row.line > previous.line + 1))) {
      blocks.push({ captions: [], above: [], body: [] });
    }
    blocks[blocks.length - 1][part].push(row);
  }
  if (blocks.at(-1)?.body.length === 0) blocks.pop();

  // An empty line may also fall inside one matrix, but then the pieces are wider than they are tall.
  const isWhole = (body: Row[]): boolean => body.length >= Math.max(2, widest(body) - 1);
  if (blocks.length > 1 && blocks.every(({ body }) => isWhole(body))) {
    return blocks.map(({ captions, above, body }) => ({
      title: captions
        .map((row) =>
          row
            .cells()
            .filter(Boolean)
            .join(" ")
            .replace(/^(#+|%|\/\/)\s*/, ""),
        )
        .join(", "),
      table: { ...table, rows: [...above, ...body] },
    }));
  }

  // With nothing between them, only the recurring diagonal shows where each starts.
  const size = widest(rows);
  if (size < 2 || rows.length <= size || rows.length % size !== 0) return undefined;
  if (!rows.every((row, i) => readQuantity(row.cells()[i % size] ?? "")?.value === 0)) return undefined;
  return Array.from({ length: rows.length / size }, (_, i) => ({
    title: "",
    table: { ...table, rows: rows.slice(i * size, (i + 1) * size) },
  }));
}
