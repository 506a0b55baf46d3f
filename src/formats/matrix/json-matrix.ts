import { InputError } from "../../core/input-error.ts";
import { repairMatrix } from "../../core/network/repair-matrix.ts";
import { cellOf } from "../json.ts";
import { checkLimit } from "../limits.ts";
import { counted } from "../messages.ts";
import type { FileReading, ReadOptions } from "../reading.ts";
import { LatencyReader, POINT_NOTATION } from "../table/latency-reader.ts";
import type { Unit } from "../table/units.ts";

/** A list of rows, each a list of latencies. */
export function readJsonMatrix(rows: unknown[], labels: unknown, options: ReadOptions, unit?: Unit): FileReading {
  const size = rows.length;
  checkLimit("matrixNodes", size);
  if (size < 2) throw new InputError("a latency matrix needs at least two nodes.");
  const names = (Array.isArray(labels) ? labels : rows.map(() => "")).map((label, i) => cellOf(label) || String(i));
  if (names.length !== size) throw new InputError(`there are ${counted(names.length, "name")}, but ${size} rows.`);
  const square = rows.map((row, i): unknown[] => {
    if (Array.isArray(row) && row.length === size) return row;
    throw new InputError(`row ${i + 1} must be a list of ${size} values, one for each node.`);
  });
  let [a, b] = [0, 0];
  const reader = new LatencyReader(POINT_NOTATION, options, () => `row ${a + 1}, column ${b + 1}`);
  const table = new Float64Array(size * size);
  for (a = 0; a < size; a++) for (b = 0; b < size; b++) table[a * size + b] = reader.read(cellOf(square[a][b]), unit);
  const repair = repairMatrix(names, table, { ...options, inPlace: true });
  const warnings = [...reader.warnings(), ...repair.warnings];
  return { ...repair, warnings, format: "a matrix in JSON", unit: reader.unit };
}
