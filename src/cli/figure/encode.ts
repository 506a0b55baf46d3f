import type { Figure } from "../../figures/shapes.ts";
import { toSvg } from "../../figures/svg.ts";
import type { PdfOptions } from "../../figures/write/pdf.ts";
import { finishPng, pixelsFor } from "../../figures/write/png.ts";

export const FORMATS = ["svg", "pdf", "png"] as const;
export type Format = (typeof FORMATS)[number];

/** A figure's file. The large libraries load only for their own format, so other commands start no slower. */
export async function encodeFigure(
  figure: Figure,
  format: Format,
  options: PdfOptions & { dpi: number },
): Promise<string | Uint8Array> {
  if (format === "svg") return toSvg(figure, options);
  if (format === "pdf") return (await import("../../figures/write/pdf.ts")).toPdf(figure, options);
  const { rasterise } = await import("./rasterise.ts");
  const pixels = pixelsFor(figure, options.dpi);
  return finishPng(await rasterise(figure, pixels, options.fonts), { dpi: pixels.dpi, metadata: options.metadata });
}
