import { InputError } from "../../core/input-error.ts";
import { LIMITS } from "../../core/parameters.ts";
import { grouped, quote } from "../messages.ts";
import { type Quantity, readQuantity } from "./cell.ts";
import type { Table } from "./table.ts";
import { toMs, type Unit } from "./units.ts";

/** Turns one table's cells into ms, and remembers what it had to assume. */
export class LatencyReader {
  private readonly table: Table;
  private readonly converted = new Set<Unit>();
  /** Positive values with no unit: all of them, those below 1, and those above 5,000. */
  private readonly bare = { all: 0, small: 0, large: 0 };
  private assumption: string | undefined;

  constructor(table: Table) {
    this.table = table;
  }

  /** NaN is "not measured". `column` counts from 1; `headerUnit` applies unless the cell has its own. */
  read(cell: string, line: number, column: number, headerUnit: Unit | undefined): number {
    const place = (): string => `line ${line}, column ${column}: ${quote(cell)}`;
    const quantity = readQuantity(cell);
    if (!quantity) throw new InputError(`${place()} is not a number. Leave a cell empty if it was not measured.`);
    const value = quantity.ambiguous ? this.settle(quantity, place) : quantity.value;
    if (!(value >= 0 && Number.isFinite(value))) return Number.NaN;

    const unit = quantity.unit ?? headerUnit;
    if (unit && unit !== "ms") this.converted.add(unit);
    if (!unit && value > 0) {
      this.bare.all++;
      if (value < 1) this.bare.small++;
      if (value > 5000) this.bare.large++;
    }
    const ms = toMs(value, unit ?? "ms");
    if (ms > LIMITS.latencyMs) throw new InputError(`${place()} is over the limit of ${grouped(LIMITS.latencyMs)} ms.`);
    // Never −0.
    return Math.abs(ms);
  }

  /** Whether 1,234 is about one or about a thousand: the table's other numbers decide. */
  private settle({ value, mark }: Quantity, place: () => string): number {
    const { marks, delimiter } = this.table;
    const thousands = Math.round(value * 1000);
    if (marks.size === 1) return mark && marks.has(mark) ? value : thousands;
    if (marks.size === 0 && delimiter === ";") {
      this.assumption ??= `On ${place()} was read as ${value}, not ${thousands}, and others like it likewise.`;
      return value;
    }
    if (marks.size === 0 && mark === ".") return value;
    throw new InputError(
      `${place()} could be ${value} or ${thousands}. Use one decimal mark, a point, and no separator of thousands.`,
    );
  }

  warnings(): string[] {
    const warnings = [...this.converted].map((unit) => `Values in ${unit} were converted to ms.`);
    if (this.assumption) warnings.push(this.assumption);
    const { all, small, large } = this.bare;
    const doubt = (size: string, name: string, unit: string): string =>
      `Most values are ${size}, so they look like ${name}, but with no unit they were read as ms. ` +
      `To state the unit, add a first line such as "RTT (${unit})".`;
    if (small > all / 2) warnings.push(doubt("below 1", "seconds", "s"));
    if (large > all / 2) warnings.push(doubt("above 5,000", "microseconds", "us"));
    return warnings;
  }
}
