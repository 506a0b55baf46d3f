export { figureMetadata } from "./metadata.ts";
export { readFigureSpec } from "./read-figure-spec.ts";
