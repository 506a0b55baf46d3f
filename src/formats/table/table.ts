import Papa from "papaparse";
import { InputError } from "../../core/input-error.ts";
import { LIMITS } from "../../core/parameters.ts";
import { grouped } from "../messages.ts";
import { type DecimalMark, readQuantity } from "./cell.ts";
import { readPlainCells } from "./plain-row.ts";
import { unitNamed } from "./units.ts";

export type Delimiter = "\t" | ";" | "|" | "," | " ";

/** A row's outline. Its cells are split again on demand, since 25 million strings would not fit in a tab. */
export interface Row {
  line: number;
  /** Empty cells before the first filled one. */
  indent: number;
  /** Up to the last filled cell. */
  width: number;
  /** With the empty cells at the end. */
  length: number;
  filled: number;
  /** Filled cells that hold a number or a word for "not measured". */
  values: number;
  /** The first filled cell. */
  lead: string;
  /** Trimmed. */
  cells(): string[];
  /** The cells after the first, if they are all plain numbers, with NaN for empty. The array is reused. */
  numbers?(): Float64Array | undefined;
}

export interface Table {
  delimiter: Delimiter;
  /** Without the empty ones. */
  rows: Row[];
  /** The decimal marks that some cell shows beyond doubt. */
  marks: Set<DecimalMark>;
}

const MAX_ROWS = 1_000_000;
const SAMPLE_CHARACTERS = 100_000;
const SAMPLE_ROWS = 200;

/** Commas and spaces also occur inside numbers and names, so they need twice the evidence. */
const DELIMITER_WEIGHTS: [Delimiter, number][] = [
  ["\t", 2],
  [";", 2],
  ["|", 2],
  [",", 1],
  [" ", 1],
];

export const DELIMITERS = DELIMITER_WEIGHTS.map(([delimiter]) => delimiter);

export function separatedBy(delimiter: Delimiter): string {
  return `${{ "\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "space" }[delimiter]}-separated`;
}

export function readTable(
  text: string,
  delimiter: Delimiter = chooseDelimiter(text),
  onProgress?: (share: number) => void,
): Table {
  const table: Table = { delimiter, rows: [], marks: new Set() };
  const visit = (cells: string[], line: number, record: string): void => {
    if (table.rows.length === MAX_ROWS) throw tooManyRows();
    table.rows.push({ ...outlineOf(cells, table.marks), line, cells: () => split(record, delimiter)[0] });
  };
  if (text.includes('"')) {
    scanRows(text, delimiter, visit, onProgress);
    return table;
  }

  // With no quotes each line is a row, and most need no splitting.
  const room = new Float64Array(LIMITS.matrixNodes + 2);
  const lines = prepare(text, delimiter).split("\n", MAX_ROWS + 1);
  if (lines.length > MAX_ROWS) throw tooManyRows();
  for (const [i, record] of lines.entries()) {
    const row = plainRow(record, i + 1, table, room);
    if (row) table.rows.push(row);
    else scanRows(record, delimiter, (cells) => visit(cells, i + 1, record));
    if (i % 50 === 0) onProgress?.(i / lines.length);
  }
  return table;
}

function tooManyRows(): InputError {
  return new InputError(`the table has more than ${grouped(MAX_ROWS)} rows.`);
}

function plainRow(record: string, line: number, { delimiter, marks }: Table, room: Float64Array): Row | undefined {
  const plain = readPlainCells(record, delimiter, room);
  const lead = record.slice(0, record.indexOf(delimiter)).trim();
  if (!plain || !lead) return undefined;
  let { filled, values, width } = outlineOf([lead], marks);
  if (plain.showsPoint) marks.add(".");
  for (let i = 0; i < plain.values.length; i++) {
    if (Number.isNaN(plain.values[i])) continue;
    filled++;
    values++;
    width = i + 2;
  }
  const cells = (): string[] => split(record, delimiter)[0];
  const numbers = (): Float64Array | undefined => readPlainCells(record, delimiter, room)?.values;
  return { line, indent: 0, width, length: plain.values.length + 1, filled, values, lead, cells, numbers };
}

/** Visits each row that is not empty, with its cells trimmed, and keeps none. */
export function scanRows(
  text: string,
  delimiter: Delimiter,
  visit: (cells: string[], line: number, record: string) => void,
  onProgress?: (share: number) => void,
): void {
  const source = prepare(text, delimiter);
  let start = 0;
  let line = 1;
  let reported = 0;
  Papa.parse<string[]>(source, {
    delimiter,
    newline: "\n",
    step: ({ data, errors, meta }) => {
      if (errors.length > 0) throw new InputError(`line ${line}: a quoted cell has no closing quote at its end.`);
      const record = source.slice(start, meta.cursor);
      const cells = tidy(data, delimiter);
      if (cells.some(Boolean)) visit(cells, line, record);
      start = meta.cursor;
      for (let at = record.indexOf("\n"); at >= 0; at = record.indexOf("\n", at + 1)) line++;
      if (start - reported > source.length / 100) {
        reported = start;
        onProgress?.(Math.min(1, start / source.length));
      }
    },
  });
}

/** The first rows that are not empty, to judge a format by. A fault in them is left for `scanRows` to report. */
export function firstRows(text: string, delimiter: Delimiter): string[][] {
  const rows = split(prepare(text.slice(0, SAMPLE_CHARACTERS), delimiter), delimiter);
  if (text.length > SAMPLE_CHARACTERS) rows.pop();
  return rows.filter((cells) => cells.some(Boolean)).slice(0, SAMPLE_ROWS);
}

/** The one that yields the most numbers. Papa's own guess counts fields, which titles and triangles defeat. */
function chooseDelimiter(text: string): Delimiter {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const scores = DELIMITER_WEIGHTS.map(([delimiter, weight]) => {
    const rows = split(prepare(sample, delimiter), delimiter).filter((cells) => cells.length > 1);
    return weight * rows.flat().filter((cell) => cell && readQuantity(cell)).length;
  });
  return DELIMITER_WEIGHTS[scores.indexOf(Math.max(...scores))][0];
}

function prepare(text: string, delimiter: Delimiter): string {
  // Excel's hint line goes, and its line number stays.
  const body = text.replace(/^"?sep=."?(?=\n)/i, "");
  if (delimiter === " ") return body.replaceAll("\t", " ");
  // Papa sees a quote only at the very start of a cell.
  return body.includes(' "') ? body.replace(new RegExp(`(^|[${delimiter}]) +"(?!")`, "gm"), '$1"') : body;
}

function split(text: string, delimiter: Delimiter): string[][] {
  return Papa.parse<string[]>(text, { delimiter, newline: "\n" }).data.map((cells) => tidy(cells, delimiter));
}

function tidy(cells: string[], delimiter: Delimiter): string[] {
  for (let i = 0; i < cells.length; i++) if (!isTrimmed(cells[i])) cells[i] = cells[i].trim();
  if (delimiter !== " ") return cells;
  // A run of spaces is one separator, and "12 ms" is one cell.
  const words: string[] = [];
  for (const word of cells) {
    const last = words.length - 1;
    if (word >= "a" && unitNamed(word) && /^[-\d.,]+$/.test(words[last] ?? "")) words[last] += ` ${word}`;
    else if (word) words.push(word);
  }
  return words;
}

/** Quicker than trimming. It may say no of a cell that is trimmed. */
function isTrimmed(cell: string): boolean {
  if (cell === "") return true;
  const first = cell.charCodeAt(0);
  const last = cell.charCodeAt(cell.length - 1);
  return first > 32 && first < 127 && last > 32 && last < 127;
}

function outlineOf(cells: string[], marks: Set<DecimalMark>): Omit<Row, "line" | "cells"> {
  let filled = 0;
  let values = 0;
  let seen: DecimalMark | undefined;
  for (const cell of cells) {
    if (!cell) continue;
    filled++;
    const quantity = readQuantity(cell);
    if (quantity) values++;
    if (quantity?.mark && quantity.mark !== seen && !quantity.ambiguous) {
      seen = quantity.mark;
      marks.add(seen);
    }
  }
  const indent = cells.findIndex(Boolean);
  const width = cells.findLastIndex(Boolean) + 1;
  return { indent, width, length: cells.length, filled, values, lead: cells[indent] ?? "" };
}

/** The row without its first `margin` cells, which are empty. */
export function outdent(row: Row, margin: number): Row {
  return {
    ...row,
    indent: row.indent - margin,
    width: row.width - margin,
    length: row.length - margin,
    cells: () => row.cells().slice(margin),
    numbers: margin === 0 ? row.numbers : undefined,
  };
}

/** The row with only these of its cells, in this order. A short row stays short. */
export function pickColumns(row: Row, columns: number[]): Row {
  const cells = (): string[] => {
    const all = row.cells();
    return columns.filter((column) => column < all.length).map((column) => all[column]);
  };
  return { ...outlineOf(cells(), new Set()), line: row.line, cells };
}
