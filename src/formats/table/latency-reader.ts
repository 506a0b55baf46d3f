import { InputError } from "../../core/input-error.ts";
import { LIMITS } from "../../core/parameters.ts";
import { grouped, quote } from "../messages.ts";
import type { ReadOptions } from "../reading.ts";
import { type Quantity, readQuantity } from "./cell.ts";
import type { Table } from "./table.ts";
import { toMs, type Unit } from "./units.ts";

/** What decides whether 1,234 is about one or about a thousand. */
export type Notation = Pick<Table, "marks"> & Partial<Pick<Table, "delimiter">>;

/** JSON, XML and the generators' formats, whose decimal mark is always a point. */
export const POINT_NOTATION: Notation = { marks: new Set(["."]) };

/** Turns one table's cells into ms, and remembers what it had to assume. */
export class LatencyReader {
  /** The unit given to the last cell that had none of its own. */
  unit: Unit | undefined;
  private readonly notation: Notation;
  private readonly chosen: Unit | undefined;
  private readonly where: () => string;
  private readonly converted = new Set<Unit>();
  /** Positive values with no unit: all of them, those below 1, and those above 5,000. */
  private readonly bare = { all: 0, small: 0, large: 0 };
  private assumption: string | undefined;
  private overruled: Unit | undefined;

  /** `where` gives the place in the file of the cell being read. */
  constructor(notation: Notation, { unit }: ReadOptions, where: () => string) {
    this.notation = notation;
    this.chosen = unit === "us" ? "µs" : unit;
    this.where = where;
  }

  /** NaN is "not measured". `headerUnit` applies unless the cell has its own, or the user chose one. */
  read(cell: string, headerUnit: Unit | undefined): number {
    const quantity = readQuantity(cell);
    if (!quantity) throw new InputError(`${this.place(cell)} is not a number. Leave it empty if it was not measured.`);
    const value = quantity.ambiguous ? this.settle(quantity, cell) : quantity.value;
    return this.convert(value, headerUnit, quantity.unit, cell);
  }

  /** Whether 1.234 is about one, with nothing to warn of, so that plain numbers may go straight to `convert`. */
  get takesPointAsDecimal(): boolean {
    const { marks, delimiter } = this.notation;
    return !marks.has(",") && (marks.has(".") || delimiter !== ";");
  }

  convert(value: number, headerUnit: Unit | undefined, ownUnit?: Unit, cell?: string): number {
    if (!(value >= 0 && value < Infinity)) return Number.NaN;
    const unit = ownUnit ?? this.chosen ?? headerUnit;
    if (!ownUnit) this.unit = unit ?? "ms";
    if (!ownUnit && headerUnit && headerUnit !== unit) this.overruled = headerUnit;
    if (unit && unit !== "ms") this.converted.add(unit);
    if (!unit && value > 0) {
      this.bare.all++;
      if (value < 1) this.bare.small++;
      if (value > 5000) this.bare.large++;
    }
    const ms = toMs(value, unit ?? "ms");
    if (ms > LIMITS.latencyMs) {
      throw new InputError(
        `${this.place(cell ?? String(value))} is over the limit of ${grouped(LIMITS.latencyMs)} ms.`,
      );
    }
    // Never −0.
    return Math.abs(ms);
  }

  private place(cell: string): string {
    return `${this.where()}: ${quote(cell)}`;
  }

  /** Whether 1,234 is about one or about a thousand: the table's other numbers decide. */
  private settle({ value, mark }: Quantity, cell: string): number {
    const { marks, delimiter } = this.notation;
    const thousands = Math.round(value * 1000);
    if (marks.size === 1) return mark && marks.has(mark) ? value : thousands;
    if (marks.size === 0 && delimiter === ";") {
      this.assumption ??= `On ${this.place(cell)} was read as ${value}, not ${thousands}, and others like it likewise.`;
      return value;
    }
    if (marks.size === 0 && mark === ".") return value;
    throw new InputError(
      `${this.place(cell)} could be ${value} or ${thousands}. Use one decimal mark, a point, and no separator of thousands.`,
    );
  }

  warnings(): string[] {
    const warnings = [...this.converted].map((unit) => `Values in ${unit} were converted to ms.`);
    if (this.overruled) warnings.push(`The file states ${this.overruled}, but ${this.chosen} was chosen instead.`);
    if (this.assumption) warnings.push(this.assumption);
    const { all, small, large } = this.bare;
    const doubt = (size: string, name: string, unit: string): string =>
      `Most values are ${size}, so they look like ${name}, but with no unit they were read as ms. ` +
      `If they are, choose that unit (--unit ${unit}).`;
    if (small > all / 2) warnings.push(doubt("below 1", "seconds", "s"));
    if (large > all / 2) warnings.push(doubt("above 5,000", "microseconds", "us"));
    return warnings;
  }
}
