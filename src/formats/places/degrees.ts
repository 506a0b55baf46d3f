import { InputError } from "../../core/input-error.ts";
import { quote } from "../messages.ts";
import { readQuantity } from "../table/cell.ts";

export type Axis = "longitude" | "latitude";

const HEADINGS = {
  longitude: /^(geo[ _]?)?(lon|lng|long|longitude)([ _]?\(?(deg|degrees|°|°?e)\)?)?$/i,
  latitude: /^(geo[ _]?)?(lat|latitude)([ _]?\(?(deg|degrees|°|°?n)\)?)?$/i,
};
/** Longitudes may run from 0 to 360. */
const RANGES = { longitude: [-180, 360], latitude: [-90, 90] };
const COMPASS = { longitude: "EW", latitude: "NS" };

export function isHeadingOf(axis: Axis, heading: string): boolean {
  return HEADINGS[axis].test(heading);
}

/** Decimal degrees, signed or with a compass letter. NaN where the cell gives none. */
export function readDegrees(axis: Axis, cell: string, where: () => string): number {
  const [, digits = cell, letter = ""] = /^(.{0,40}\d) ?°? ?([NSEW]?)$/.exec(cell) ?? [];
  const quantity = readQuantity(digits);
  const degrees = (quantity?.value ?? 0) * (letter === COMPASS[axis][1] ? -1 : 1);
  const [least, most] = RANGES[axis];
  if (!quantity || quantity.unit || !COMPASS[axis].includes(letter) || degrees < least || degrees > most) {
    throw new InputError(`${where()}: ${quote(cell)} is not a ${axis}: decimal degrees from ${least} to ${-least}.`);
  }
  return degrees > 180 ? degrees - 360 : degrees;
}
