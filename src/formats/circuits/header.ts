import Papa from "papaparse";
import type { Delimiter } from "../table/delimited.ts";

const FROM = "(from|source|src|sender|upstream)";
const TO = "(to|target|destination|dest|dst|receiver|downstream)";
const NODE = "(node|pin|host)(name|id)?";

/** Matched against a title's letters alone, without what it has in brackets. */
const TITLES = {
  circuit: /^(circuit|query)(id|name)?$/,
  from: new RegExp(`^${FROM}(service)?(id)?$`),
  to: new RegExp(`^${TO}(service)?(id)?$`),
  rate: /^(data)?rate(in)?([kmg]?(b|bit|byte)s?(ps|s|sec))?$/,
  fromNode: new RegExp(`^(${FROM}${NODE}|${NODE}${FROM})$`),
  toNode: new RegExp(`^(${TO}${NODE}|${NODE}${TO})$`),
  stream: /^stream$/,
  operation: /^operation$/,
};

export type Column = keyof typeof TITLES;
const REQUIRED: readonly Column[] = ["circuit", "from", "to", "rate"];

const DELIMITERS: readonly Delimiter[] = [",", ";", "\t", "|", " "];
const LINES_SEARCHED = 50;

export function columnTitled(title: string): Column | undefined {
  const letters = title
    .slice(0, 100)
    .toLowerCase()
    .replace(/[([].*|[^\p{L}\d]/gu, "");
  return (Object.keys(TITLES) as Column[]).find((column) => TITLES[column].test(letters));
}

export interface Header {
  line: number;
  delimiter: Delimiter;
  missing: Column[];
}

/** The line near the top that is most like a header. It gives the separator, since most cells are not numbers. */
export function findHeader(text: string): Header | undefined {
  const candidates = text.split("\n", LINES_SEARCHED).flatMap((line, at) =>
    DELIMITERS.map((delimiter): Header => {
      const [cells = []] = Papa.parse<string[]>(line.slice(0, 5000), { delimiter }).data;
      const found = cells.map(columnTitled);
      return { line: at + 1, delimiter, missing: REQUIRED.filter((column) => !found.includes(column)) };
    }),
  );
  // Between spaces, a title's words can pass for a header.
  const flaws = ({ missing, delimiter }: Header): number => missing.length + (delimiter === " " ? 0.5 : 0);
  return candidates.filter(({ missing }) => missing.length <= 2).sort((a, b) => flaws(a) - flaws(b))[0];
}
