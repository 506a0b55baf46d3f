import { quote } from "../messages.ts";
import { isText } from "../table/cell.ts";
import { pickColumns, type Row } from "../table/table.ts";
import { type Body, widest } from "./body.ts";
import { SAMPLE_ROWS } from "./layout.ts";

/** Under a header, moves the column of names to the front and leaves out spacers and other columns of words. */
export function tidyColumns(body: Body, warnings: string[]): Body {
  const { header, rows, unitRow } = body;
  if (!header || header.width < widest(rows)) return body;
  const titles = header.cells().slice(0, header.width);
  const sample = rows.slice(0, SAMPLE_ROWS).map((row) => row.cells());
  const filled = titles.map((_, column) => sample.map((cells) => cells[column]).filter(Boolean));
  const columns = [...titles.keys()];
  const wordy = columns.filter((column) => filled[column].filter(isText).length > filled[column].length / 2);

  const known = new Set(titles);
  const matches = (column: number): number => filled[column].filter((cell) => known.has(cell)).length;
  const names = wordy.toSorted((a, b) => matches(b) - matches(a)).at(0);
  if (names === undefined || (names > 0 && matches(names) === 0)) return body;

  // A node's own column stays, so that the words in it are reported as errors.
  const nodes = new Set(rows.length > SAMPLE_ROWS ? rows.map((row) => row.lead) : filled[names]);
  const remarks = wordy.filter((column) => column !== names && !nodes.has(titles[column]));
  const isSpacer = (column: number): boolean => titles[column] === "" && filled[column].length === 0;
  const order = [names, ...columns.filter((at) => at !== names && !remarks.includes(at) && !isSpacer(at))];
  if (names === 0 && order.length === columns.length) return body;

  for (const column of remarks) warnings.push(`The column ${quote(titles[column])} holds words, and was left out.`);
  const pick = (row: Row): Row => pickColumns(row, order);
  return {
    ...body,
    header: pick(header),
    unitRow: unitRow && pick(unitRow),
    rows: rows.map(pick),
    columnInFile: (cell) => body.columnInFile(order[cell]),
  };
}
