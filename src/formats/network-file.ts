import { InputError } from "../core/input-error.ts";
import { looksLikeJson } from "./json.ts";
import { readMatrix } from "./matrix/read-matrix.ts";
import type { FileReading } from "./reading.ts";
import { readTable, type Table } from "./table/table.ts";

export type { NetworkReading } from "./reading.ts";

/** Chooses a network format by content. */
export function readNetworkFile(text: string): FileReading {
  if (looksLikeJson(text)) throw notAMatrix("JSON");
  if (/^\s*<[?!a-z]/i.test(text)) throw notAMatrix("XML or HTML");
  if (/^graph\s*\[/m.test(text)) throw notAMatrix("GML");
  const table = readTable(text);
  if (isPairList(table)) throw notAMatrix("a list of pairs");
  return { ...readMatrix(table), format: "a matrix", unit: "ms" };
}

function isPairList(table: Table): boolean {
  return table.rows.slice(0, 10).some((row) => {
    const cells = row.cells();
    const ends = [/^(from|source|src)$/i, /^(to|target|dst|destination)$/i];
    return ends.every((end) => cells.some((cell) => end.test(cell)));
  });
}

function notAMatrix(format: string): InputError {
  return new InputError(
    `this is ${format}. A network file must be a latency matrix: a row and a column for each node.`,
  );
}
