import type { Figure, GroupShape, Paint, Shape, TextShape } from "./shapes.ts";

type Attributes = Record<string, string | number | undefined>;

const FONTS = "Inter, 'Inter Variable', Helvetica, Arial, sans-serif";
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
/** XML cannot hold these even as entities. */
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** A figure as a file that stands alone. */
export function toSvg({ width, height, background, shapes }: Figure): string {
  let clips = 0;
  const group = ({ x, y, clip, shapes }: GroupShape): string => {
    const transform = x || y ? `translate(${rounded(x)} ${rounded(y)})` : undefined;
    if (!clip) return element("g", { transform }, draw(shapes));
    const id = `clip${clips++}`;
    const outline = element("clipPath", { id }, element("rect", { width: clip.width, height: clip.height }));
    return element("g", { transform }, outline + element("g", { "clip-path": `url(#${id})` }, draw(shapes)));
  };
  const one = (shape: Shape): string => {
    if (shape.kind === "group") return group(shape);
    if (shape.kind === "text") return text(shape);
    if (shape.kind === "circle")
      return element("circle", { cx: shape.x, cy: shape.y, r: shape.radius, ...paint(shape) });
    if (shape.points.length === 0) return "";
    return element("path", { d: `M${shape.points.map(rounded).join(" ")}${shape.closed ? "z" : ""}`, ...paint(shape) });
  };
  const draw = (shapes: readonly Shape[]): string => `\n${shapes.map(one).join("\n")}\n`;
  const root = {
    xmlns: "http://www.w3.org/2000/svg",
    width,
    height,
    viewBox: `0 0 ${rounded(width)} ${rounded(height)}`,
    fill: "none",
    "font-family": FONTS,
    "stroke-linejoin": "round",
  };
  const ground = background ? element("rect", { width, height, fill: background }) : "";
  return `${element("svg", root, ground + draw(shapes))}\n`;
}

function paint({ fill, stroke, strokeWidth, dash, opacity }: Paint): Attributes {
  return {
    fill,
    stroke,
    "stroke-width": strokeWidth,
    "stroke-dasharray": dash?.map(rounded).join(" "),
    opacity: opacity === 1 ? undefined : opacity,
  };
}

function text({ x, y, text, size, fill, anchor, bold, halo, upright }: TextShape): string {
  const placed = {
    x,
    y,
    "font-size": size,
    "font-weight": bold ? 600 : undefined,
    "text-anchor": anchor,
    transform: upright ? `rotate(-90 ${rounded(x)} ${rounded(y)})` : undefined,
  };
  // The halo is a copy underneath, since many editors and converters ignore `paint-order`.
  const rim = halo ? element("text", { ...placed, stroke: halo, "stroke-width": size / 4 }, escaped(text)) : "";
  return rim + element("text", { ...placed, fill }, escaped(text));
}

function element(name: string, attributes: Attributes, contents?: string): string {
  let tag = name;
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== undefined) tag += ` ${key}="${typeof value === "number" ? rounded(value) : escaped(value)}"`;
  }
  return contents === undefined ? `<${tag}/>` : `<${tag}>${contents}</${name}>`;
}

function escaped(text: string): string {
  return text.replace(NOT_XML, "\ufffd").replace(/[&<>"]/g, (character) => ENTITIES[character]);
}

function rounded(value: number): string {
  return String(Math.round(100 * value) / 100);
}
