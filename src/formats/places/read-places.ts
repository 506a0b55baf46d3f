import { InputError } from "../../core/input-error.ts";
import { greatCircleTable, KM_PER_MS } from "../../core/network/great-circle.ts";
import { repairMatrix } from "../../core/network/repair-matrix.ts";
import { checkLimit } from "../limits.ts";
import { counted, quoteSome } from "../messages.ts";
import type { FileReading } from "../reading.ts";
import { isText } from "../table/cell.ts";
import type { Records } from "../table/records.ts";
import { isHeadingOf, readDegrees } from "./degrees.ts";

export const GREAT_CIRCLE_MODEL = `great-circle distance at ${KM_PER_MS} km a millisecond`;

/** Surest first. */
const NAME_HEADINGS = [/^(name|label)$/i, /^(node|host|site|server|city|place|region|location|title)([ _]?name)?$/i];

export function isPlacesHeader(cells: string[]): boolean {
  return (["longitude", "latitude"] as const).every((axis) => cells.some((cell) => isHeadingOf(axis, cell)));
}

export function readPlaces({ header, sample, dialect, scan, where }: Records): FileReading {
  const longitude = header.findIndex((cell) => isHeadingOf("longitude", cell));
  const latitude = header.findIndex((cell) => isHeadingOf("latitude", cell));
  const others = [...header.keys()].filter((column) => column !== longitude && column !== latitude);
  const id = header.findIndex((cell) => /^(\w+[ _])?id$/i.test(cell));
  const name = [
    ...NAME_HEADINGS.map((heading) => others.find((column) => heading.test(header[column]))),
    others.find((column) => sample.length > 0 && sample.every((cells) => isText(cells[column] ?? ""))),
    id < 0 ? undefined : id,
  ].find((column) => column !== undefined);

  const names: string[] = [];
  const placeIds: string[] = [];
  const places: number[] = [];
  const dropped: string[] = [];
  const warnings = scan(
    [longitude, latitude],
    (cells, row) => {
      const label = (name !== undefined && cells[name]) || String(names.length + dropped.length);
      const east = readDegrees("longitude", cells[longitude], () => where(row, longitude));
      const north = readDegrees("latitude", cells[latitude], () => where(row, latitude));
      if (Number.isNaN(east + north)) dropped.push(label);
      else {
        checkLimit("matrixNodes", names.push(label));
        places.push(east, north);
        placeIds.push(cells[id] ?? "");
      }
    },
    true,
  );
  if (names.length < 2) throw new InputError("a list of places needs at least two with a latitude and a longitude.");
  if (dropped.length > 0) {
    warnings.push(`Dropped ${counted(dropped.length, "place")} with no position: ${quoteSome(dropped)}.`);
  }
  const { spec, warnings: repairs } = repairMatrix(names, greatCircleTable(places), { inPlace: true });
  return {
    spec: { ...spec, places: Float64Array.from(places), modelled: true },
    warnings: [...warnings, ...repairs],
    dropped,
    format: `a list of places, ${dialect}`,
    placeIds,
    model: GREAT_CIRCLE_MODEL,
  };
}
