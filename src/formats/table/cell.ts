import { POWERS_OF_TEN } from "./plain-row.ts";
import { type Unit, unitNamed } from "./units.ts";

export type DecimalMark = "." | ",";

export interface Quantity {
  /** NaN where the cell says that nothing was measured. */
  value: number;
  unit?: Unit;
  /** The decimal mark that the cell shows, or implies by its separator of thousands. */
  mark?: DecimalMark;
  /** As in 1,234: `value` takes `mark` as decimal, but it could separate thousands. */
  ambiguous?: boolean;
}

const NOT_MEASURED =
  /^(|[-–—−?*.]|--+|[+-]?(nan|inf|infinity|∞)|#?n[/.]?a\.?|<na>|\\n|null|nil|none|missing|unknown|time ?out|unreachable)$/i;
const PLAIN = /^[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?$/i;
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
const GROUPED = /^([+-]?[1-9]\d{0,2}([.,'’\s])\d{3}(?:\2\d{3})*)(?:(?!\2)([.,])(\d+))?$/;
const OTHER_MARK: Record<string, DecimalMark | undefined> = { ".": ",", ",": "." };

/** The usual cell, digits with at most one point, read with no pattern matching: a table has up to 25 million. */
function readUsual(cell: string): Quantity | undefined {
  const { length } = cell;
  let digits = 0;
  let point = -1;
  for (let i = 0; i < length; i++) {
    const code = cell.charCodeAt(i);
    if (code >= 48 && code <= 57) digits = digits * 10 + (code - 48);
    else if (code === 46 && point < 0 && i > 0) point = i;
    else return undefined;
  }
  if (length === 0) return undefined;
  const value = length > 15 ? Number(cell) : point < 0 ? digits : digits / POWERS_OF_TEN[length - 1 - point];
  const ambiguous = point > 0 && point <= 3 && point === length - 4 && cell[0] !== "0";
  return { value, mark: point < 0 ? undefined : ".", ambiguous };
}

/** A number in any locale's spelling, with or without a unit, or a word for "not measured". Otherwise undefined. */
export function readQuantity(cell: string): Quantity | undefined {
  if (cell.length > 64) return undefined;
  const bare = readUsual(cell) ?? readNumber(cell);
  if (bare) return bare;
  if (NOT_MEASURED.test(cell)) return { value: Number.NaN };
  const [, digits = "", word = ""] = /^(.*\d)\s*(\p{L}*)$/u.exec(cell.normalize("NFKC").replace(/^−/, "-")) ?? [];
  const number = readNumber(digits);
  const unit = unitNamed(word);
  return number && (unit || !word) ? { ...number, unit } : undefined;
}

function readNumber(text: string): Quantity | undefined {
  if (PLAIN.test(text)) {
    const mark = text.includes(".") ? "." : text.includes(",") ? "," : undefined;
    const value = Number(mark === "," ? text.replace(",", ".") : text);
    return { value, mark, ambiguous: text[text.length - 4] === mark && AMBIGUOUS.test(text) };
  }
  const grouped = GROUPED.exec(text);
  if (!grouped) return undefined;
  const [, whole, separator, mark, fraction = "0"] = grouped;
  return {
    value: Number(`${whole.replaceAll(separator, "")}.${fraction}`),
    mark: (mark as DecimalMark | undefined) ?? OTHER_MARK[separator],
  };
}

/** The decimal marks that some of these cells show beyond doubt. */
export function marksIn(cells: Iterable<string>): Set<DecimalMark> {
  const marks = new Set<DecimalMark>();
  for (const cell of cells) {
    const quantity = readQuantity(cell);
    if (quantity?.mark && !quantity.ambiguous) marks.add(quantity.mark);
  }
  return marks;
}

/** Neither a number, nor empty, nor a word for "not measured". */
export function isText(cell: string): boolean {
  return readQuantity(cell) === undefined;
}
