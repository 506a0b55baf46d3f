import { toCsv } from "../../formats/csv.ts";
import { download } from "../download.ts";

export function saveCsv(name: string, columns: string[], rows: (string | number | null)[][]): void {
  download(`tautline-${name}.csv`, new Blob([toCsv(columns, rows)], { type: "text/csv" }));
}
