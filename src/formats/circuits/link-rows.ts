import { InputError } from "../../core/input-error.ts";
import { counted, quote, quoteSome } from "../messages.ts";
import { scanRows } from "../table/delimited.ts";
import { type Column, columnTitled, findHeader } from "./header.ts";
import { checkRateTitle, rateReader } from "./rates.ts";

/** An empty cell, or a column that is not there, is "". */
export type LinkRow = Record<Exclude<Column, "rate">, string> & { line: number; rate: number };

const MAX_LINKS = 2_000_000;
const EXPECTED = "A table of circuits has the columns circuit, from, to, rate, from_node and to_node.";

/** The rows under the header, without notes and repeats of the header. */
export function readLinkRows(text: string, warnings: string[]): LinkRow[] {
  const header = findHeader(text);
  if (!header) throw new InputError(`there is no header line here. ${EXPECTED}`);
  if (header.missing.length > 0) {
    throw new InputError(
      `line ${header.line}: the header has no ${header.missing.map(quote).join(" or ")}. ${EXPECTED}`,
    );
  }
  const scanned: { line: number; cells: string[] }[] = [];
  scanRows(text, header.delimiter, (cells, line) => {
    if (scanned.length > MAX_LINKS) throw new InputError(`the table has more than ${counted(MAX_LINKS, "link")}.`);
    if (line >= header.line) scanned.push({ line, cells });
  });
  const [top, ...below] = scanned;
  if (top?.line !== header.line) throw new InputError(`line ${header.line}: the header is inside a quoted cell.`);
  const titles = top.cells;
  const columns = columnsOf(titles, header.line, warnings);
  const cellOf = (cells: string[], column: Column): string => cells[columns.get(column) ?? -1] ?? "";
  checkRateTitle(cellOf(titles, "rate"), header.line);

  const notes: number[] = [];
  const rows = below.flatMap(({ line, cells }) => {
    const filled = cells.filter(Boolean);
    const width = cells.findLastIndex(Boolean) + 1;
    if (cellOf(cells, "rate") === cellOf(titles, "rate")) return [];
    const isComment = /^(#|\/\/)/.test(filled[0]) && !/^[\d.,]/.test(cellOf(cells, "rate"));
    if (isComment) return [];
    if (filled.length === 1) {
      notes.push(line);
      return [];
    }
    if (width > titles.length) {
      const found = `${counted(width, "cell")}, but the header has ${titles.length}`;
      throw new InputError(`line ${line} has ${found}. Put quotes around a cell that holds the separator.`);
    }
    return [{ line, cells }];
  });
  if (rows.length === 0) throw new InputError(`line ${header.line}: there are no links under this header.`);
  if (notes.length > 0)
    warnings.push(`Left out ${counted(notes.length, "line")} with only one cell, from line ${notes[0]}.`);

  const readRate = rateReader(
    rows.map(({ cells }) => cellOf(cells, "rate")),
    header.delimiter,
  );
  return rows.map(({ line, cells }) => {
    const place = (column: Column): string => `line ${line}, column ${(columns.get(column) ?? 0) + 1}`;
    const required = (column: Column): string => {
      const cell = cellOf(cells, column);
      if (cell === "") throw new InputError(`${place(column)}: "${column}" is empty, but every link needs one.`);
      return cell;
    };
    return {
      line,
      circuit: required("circuit"),
      from: required("from"),
      to: required("to"),
      rate: readRate(cellOf(cells, "rate"), place("rate")),
      fromNode: cellOf(cells, "fromNode"),
      toNode: cellOf(cells, "toNode"),
      stream: cellOf(cells, "stream"),
      operation: cellOf(cells, "operation"),
    };
  });
}

function columnsOf(titles: string[], line: number, warnings: string[]): Map<Column, number> {
  const columns = new Map<Column, number>();
  const others: string[] = [];
  for (const [at, title] of titles.entries()) {
    const column = columnTitled(title);
    const earlier = column && columns.get(column);
    if (earlier !== undefined) {
      const both = `columns ${earlier + 1} and ${at + 1}, ${quote(titles[earlier])} and ${quote(title)}`;
      throw new InputError(`line ${line}: ${both}, mean the same. Remove or rename one.`);
    }
    if (column) columns.set(column, at);
    else if (title) others.push(title);
  }
  if (others.length > 0) warnings.push(`Left out ${counted(others.length, "column")}: ${quoteSome(others)}.`);
  return columns;
}
