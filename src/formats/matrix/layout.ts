import { InputError } from "../../core/input-error.ts";
import { isText, readQuantity } from "../table/cell.ts";
import type { Row } from "../table/table.ts";
import { type Body, widest } from "./body.ts";

/** Where a table keeps its names. */
export interface Layout {
  header: Row | undefined;
  /** Whether each row starts with its name. */
  labelled: boolean;
  rows: Row[];
}

/** Enough rows to judge a diagonal or a column by. */
export const SAMPLE_ROWS = 40;

export function firstCell(row: Row): string {
  return row.indent === 0 ? row.lead : "";
}

/** Names that are words are plain to see. Names that are numbers show in the table's shape and its diagonal. */
export function findLayout({ header, rows }: Body, warnings: string[]): Layout {
  const width = widest(rows);
  const firsts = rows.map(firstCell);
  const wordsDown =
    2 * firsts.slice(header ? 0 : 1).filter(isText).length >= Math.max(1, rows.length - (header ? 0 : 1));
  if (header) {
    const names = new Set(header.cells().filter(Boolean));
    const labelled =
      wordsDown || header.indent > 0 || width === rows.length + 1 || firsts.every((cell) => names.has(cell));
    return { header, labelled, rows };
  }

  const [top, ...rest] = rows;
  const across = top.cells().slice(0, top.width);
  const down = new Set(firsts.slice(1));
  const headed = (labelled: boolean): Layout => ({ header: top, labelled, rows: rest });
  const plain: Layout = { header: undefined, labelled: wordsDown, rows };
  if (rest.length < 2) return plain;

  const repeatsDown = across.every((cell) => down.has(cell));
  const fitsAsHeader = rows.length === width && top.filled >= width - 1;
  if (wordsDown) return top.indent > 0 || repeatsDown || fitsAsHeader ? headed(true) : plain;
  if (fitsAsHeader && top.width < width && repeatsDown && areNames(across)) return headed(true);
  if (top.indent === 1 && areNames(across.slice(1)) && areNames(firsts.slice(1))) {
    const emptyDiagonal = rest.slice(0, SAMPLE_ROWS).every((row, i) => !row.cells()[i + 1]);
    if (!emptyDiagonal || areConsecutive(across.slice(1)) || across.some(isText)) return headed(true);
    if (repeatsDown || across.slice(1).every((cell) => down.has(cell))) {
      throw new InputError(
        `line ${top.line}: the numbers in the first row and column could be names or latencies. ` +
          'In the empty first cell, write "from" if they are names, or 0 if they are latencies.',
      );
    }
  }

  const guess = (layout: Layout, names: string[], where: string): Layout => {
    if (!areConsecutive(names)) warnings.push(`The numbers in the first ${where} were read as names.`);
    return layout;
  };
  if (isText(across[0]) && across.slice(1).every((cell) => down.has(cell)) && areNames(firsts.slice(1))) {
    return guess(headed(true), across.slice(1), "row and column");
  }
  if (rows.length === width + 1 && areNames(across) && hasLowDiagonal(rest, 0)) {
    return guess(headed(false), across, "row");
  }
  if (rows.length === width - 1 && areNames(firsts) && hasLowDiagonal(rows, 1)) {
    return guess({ ...plain, labelled: true }, firsts, "column");
  }
  return plain;
}

/** Distinct, and none of them empty, negative or fractional. */
function areNames(cells: string[]): boolean {
  const isName = (cell: string): boolean => /^(\d+|\p{L}+)$/u.test(cell) || isText(cell);
  return new Set(cells).size === cells.length && cells.every(isName);
}

function areConsecutive(cells: string[]): boolean {
  return cells.map(Number).every((number, i) => number === Number(cells[0]) + i);
}

/** Whether most rows are lowest, or unmeasured, where their own node would be if values start at cell `skip`. */
export function hasLowDiagonal(rows: Row[], skip: number): boolean {
  const sample = rows.slice(0, SAMPLE_ROWS);
  const low = sample.filter((row, i) => {
    const values = row
      .cells()
      .slice(skip)
      .map((cell) => readQuantity(cell)?.value ?? Number.NaN);
    return !values.some((value) => value >= 0 && value < values[i]);
  });
  return 2 * low.length > sample.length;
}
