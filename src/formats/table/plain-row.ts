/** The cells of a row after its first, where all are plain numbers or empty. */
export interface PlainCells {
  /** NaN for an empty cell. */
  values: Float64Array;
  /** Whether some cell has a point that cannot be a separator of thousands. */
  showsPoint: boolean;
}

/** With up to 15 digits both numbers are exact, so their quotient is rounded just as `Number` rounds. */
export const POWERS_OF_TEN = [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

/**
 * Reads a line with no quotes straight from its characters, since making a string of each of 25 million cells takes
 * most of a large matrix's time and memory. Undefined if a cell needs the general reader. The values are a view of
 * `room`, and a row too long for it is left to the general reader as well.
 */
export function readPlainCells(line: string, delimiter: string, room: Float64Array): PlainCells | undefined {
  const separator = delimiter.charCodeAt(0);
  let start = line.indexOf(delimiter) + 1;
  if (start === 0 || (delimiter === " " && start === 1)) return undefined;
  let [count, digits, point, showsPoint] = [0, 0, -1, false];
  for (let at = start; at <= line.length; at++) {
    const code = at < line.length ? line.charCodeAt(at) : separator;
    if (code >= 48 && code <= 57) digits = digits * 10 + (code - 48);
    else if (code === 46 && point < 0 && at > start) point = at;
    else if (code !== separator || count === room.length) return undefined;
    else {
      const places = point < 0 ? 0 : at - 1 - point;
      if (at - start > 15) room[count++] = Number(line.slice(start, at));
      else if (at > start) room[count++] = digits / POWERS_OF_TEN[places];
      else if (delimiter !== " ") room[count++] = Number.NaN;
      if (at - start > 64) return undefined;
      showsPoint ||= point >= 0 && (places !== 3 || point - start > 3 || line[start] === "0");
      start = at + 1;
      digits = 0;
      point = -1;
    }
  }
  return { values: room.subarray(0, count), showsPoint };
}
