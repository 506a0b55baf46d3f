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

/** A number in any locale's spelling, with or without a unit, or a word for "not measured". Otherwise undefined. */
export function readQuantity(cell: string): Quantity | undefined {
  if (cell.length > 64) return undefined;
  const bare = readNumber(cell);
  if (bare) return bare;
  if (NOT_MEASURED.test(cell)) return { value: Number.NaN };
  const [, digits = "", word = ""] = /^(.*\d)\s*(\p{L}*)$/u.exec(cell.normalize("NFKC").replace(/^−/, "-")) ?? [];
  const number = readNumber(digits);
  const unit = unitNamed(word);
  return number && (unit || !word) ? { ...number, unit } : undefined;
}

function readNumber(text: string): Quantity | undefined {
  // Runs twice for each of up to 25 million cells, so it captures nothing.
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

/** Neither a number, nor empty, nor a word for "not measured". */
export function isText(cell: string): boolean {
  return readQuantity(cell) === undefined;
}
