import { strFromU8, strToU8 } from "fflate";
import { InputError } from "../../core/input-error.ts";
import { checkFileSize } from "../text.ts";
import { type FigureReading, readFigureMetadata } from "./metadata.ts";

const HEAD_BYTES = 4096;
/** Each format holds an uncompressed XMP packet with this element. A name cannot forge it, since "<" is escaped. */
const SCENE = strToU8("<tautline:scene");
const [OPEN, CLOSE] = strToU8("<>");

/** By content. Null if the file is none of the three. */
export function pictureFormat(bytes: Uint8Array): "SVG" | "PDF" | "PNG" | null {
  const head = strFromU8(bytes.subarray(0, HEAD_BYTES), true);
  if (head.startsWith("\x89PNG")) return "PNG";
  if (head.startsWith("%PDF-")) return "PDF";
  const isXml = /^(\xef\xbb\xbf)?\s*</.test(head);
  return isXml && /<(?![?!])([\w:]+)/.exec(head)?.[1] === "svg" ? "SVG" : null;
}

/** The scene inside an exported figure; null if the file is not a picture. */
export function readFigure(bytes: Uint8Array): FigureReading | null {
  const format = pictureFormat(bytes);
  if (!format) return null;
  checkFileSize(bytes.length);
  let at = bytes.indexOf(OPEN);
  while (at >= 0 && !SCENE.every((byte, i) => bytes[at + i] === byte)) at = bytes.indexOf(OPEN, at + 1);
  if (at < 0) {
    throw new InputError(
      `this ${format} has no Tautline scene inside. A submission copy has none, and an editor may drop it. Open the scenario that was saved with it, or the figure as it was exported.`,
    );
  }
  const start = bytes.indexOf(CLOSE, at) + 1;
  return readFigureMetadata(new TextDecoder().decode(bytes.subarray(start, bytes.indexOf(OPEN, start))));
}
