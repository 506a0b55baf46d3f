import type { FigureSpec } from "./figure-spec.ts";

const ESCAPES: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  "×": "$\\times$",
  "·": "$\\cdot$",
  "’": "'",
  "“": "``",
  "”": "''",
  "–": "--",
};
/** Wider than any column, in inches. */
const SPANS_COLUMNS = 4.5;

export function latexText(text: string): string {
  return text
    .replace(/[\\~^<>|×·’“”–]|[&%$#_{}]/g, (character) => ESCAPES[character] ?? `\\${character}`)
    .replace(/\s+/g, " ");
}

/** The figure is already at its printed size, so it is included without scaling and its type stays true. */
export function latexSnippet({ width }: FigureSpec, caption: string, fileName: string): string {
  const environment = width > SPANS_COLUMNS ? "figure*" : "figure";
  const stem = fileName.replace(/\.(svg|pdf|png)$/i, "");
  const svg = /\.svg$/i.test(fileName);
  return [
    `\\begin{${environment}}[t]`,
    "  \\centering",
    ...(svg ? ["  % pdfLaTeX cannot include an SVG: export the same figure as PDF."] : []),
    // A class's column can be a point narrower than its publisher's figure width.
    `  \\makebox[\\linewidth]{\\includegraphics{${svg ? `${stem}.pdf` : fileName}}}`,
    `  \\caption{${caption}}`,
    `  \\label{fig:${stem.replace(/^.*[\\/]/, "").replace(/[^A-Za-z0-9]+/g, "-")}}`,
    `\\end{${environment}}`,
  ].join("\n");
}
