import type { Figure, Shape, TextShape } from "../figures/shapes.ts";
import { fontOf } from "./text.ts";

/** Paints a figure over the whole of a 2-D canvas. */
export function paintFigure(canvas: HTMLCanvasElement, figure: Figure): void {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("The browser could not make a picture of that size.");
  context.reset();
  context.scale(canvas.width / figure.width, canvas.height / figure.height);
  if (figure.background) {
    context.fillStyle = figure.background;
    context.fillRect(0, 0, figure.width, figure.height);
  }
  context.lineJoin = "round";
  for (const shape of figure.shapes) paint(context, shape);
}

function paint(context: CanvasRenderingContext2D, shape: Shape): void {
  if (shape.kind === "text") {
    paintText(context, shape);
    return;
  }
  context.beginPath();
  if (shape.kind === "group") {
    context.save();
    context.translate(shape.x, shape.y);
    if (shape.clip) {
      context.rect(0, 0, shape.clip.width, shape.clip.height);
      context.clip();
    }
    for (const part of shape.shapes) paint(context, part);
    context.restore();
    return;
  }
  if (shape.kind === "circle") context.arc(shape.x, shape.y, shape.radius, 0, 2 * Math.PI);
  else {
    for (let i = 0; i < shape.points.length; i += 2) context.lineTo(shape.points[i], shape.points[i + 1]);
    if (shape.closed) context.closePath();
  }
  context.globalAlpha = shape.opacity ?? 1;
  if (shape.fill) {
    context.fillStyle = shape.fill;
    context.fill();
  }
  if (shape.stroke) {
    context.strokeStyle = shape.stroke;
    context.lineWidth = shape.strokeWidth ?? 1;
    context.setLineDash(shape.dash ?? []);
    context.stroke();
  }
}

function paintText(
  context: CanvasRenderingContext2D,
  { x, y, text, size, fill, anchor, bold, halo, upright }: TextShape,
): void {
  context.save();
  context.translate(x, y);
  if (upright) context.rotate(-Math.PI / 2);
  context.globalAlpha = 1;
  context.font = fontOf(size, bold);
  context.textRendering = "geometricPrecision";
  context.textAlign = anchor === "middle" ? "center" : (anchor ?? "start");
  if (halo) {
    context.strokeStyle = halo;
    context.lineWidth = size / 4;
    context.setLineDash([]);
    context.strokeText(text, 0, 0);
  }
  context.fillStyle = fill;
  context.fillText(text, 0, 0);
  context.restore();
}
