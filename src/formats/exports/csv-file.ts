import { toCsv } from "../csv.ts";

/** Excel needs a byte-order mark to read UTF-8, and scripts trip on one, so it is there only if a name needs it. */
export function csvFile(...table: Parameters<typeof toCsv>): string {
  const text = toCsv(...table);
  return /\P{ASCII}/u.test(text) ? `\uFEFF${text}` : text;
}
