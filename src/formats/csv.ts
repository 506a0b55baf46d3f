import Papa from "papaparse";

/** Null is an empty cell. Text that a spreadsheet would take for a formula gets a leading apostrophe. */
export function toCsv(columns: readonly string[], rows: readonly (readonly (string | number | null)[])[]): string {
  return `${Papa.unparse([columns, ...rows], { newline: "\n", escapeFormulae: /^[=+\-@\t\r]/ })}\n`;
}
