import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  Group,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  Points,
  type ShaderMaterial,
} from "three";
import type { Project } from "../figures/camera.ts";
import { type Layer, MARK_STRIDE, STROKE_STRIDE } from "../figures/drawing.ts";
import { markMaterial, strokeMaterial, type ViewUniforms } from "./materials.ts";

/** Name and size of each attribute, in the order that a layer stores them. */
const MARK_ATTRIBUTES = { position: 3, style: 2, ink: 4 };
const STROKE_ATTRIBUTES = { position: 3, end: 3, style: 2, ink: 4 };

/** One layer on the GPU: a draw call for its strokes and one for its marks. */
export class LayerObject extends Group {
  readonly layer: Layer;
  private readonly strokes: Mesh<BufferGeometry, ShaderMaterial>;
  private readonly marks: Points<BufferGeometry, ShaderMaterial>;

  constructor(layer: Layer, view: ViewUniforms) {
    super();
    this.layer = layer;
    this.strokes = new Mesh(new BufferGeometry(), strokeMaterial(view, layer.fade));
    this.marks = new Points(new BufferGeometry(), markMaterial(view, layer.fade));
    for (const part of [this.strokes, this.marks]) {
      part.frustumCulled = false;
      this.add(part);
    }
  }

  upload(project: Project): void {
    const { marks, markCount, strokes, strokeCount, sorted } = this.layer;
    bufferOf(this.marks, marks.length, markCount * MARK_STRIDE, MARK_ATTRIBUTES).set(
      marks.subarray(0, markCount * MARK_STRIDE),
    );
    this.marks.geometry.setDrawRange(0, markCount);
    this.marks.visible = markCount > 0;

    // Four copies of each stroke, not instances, which a software renderer draws one at a time.
    const corners = bufferOf(this.strokes, 4 * strokes.length, 4 * strokeCount * STROKE_STRIDE, STROKE_ATTRIBUTES);
    const order = sorted ? farthestFirst(this.layer, project) : null;
    for (let i = 0, out = 0; i < strokeCount; i++) {
      const start = (order ? order[i] : i) * STROKE_STRIDE;
      for (let corner = 0; corner < 4; corner++) {
        for (let field = 0; field < STROKE_STRIDE; field++) corners[out++] = strokes[start + field];
      }
    }
    if (!this.strokes.geometry.index) this.strokes.geometry.setIndex(quadIndices(strokes.length / STROKE_STRIDE));
    this.strokes.geometry.setDrawRange(0, 6 * strokeCount);
    this.strokes.visible = strokeCount > 0;
  }

  release(): void {
    for (const { geometry, material } of [this.strokes, this.marks]) {
      geometry.dispose();
      material.dispose();
    }
  }
}

/** The part's vertex array, made anew if `capacity` has changed, with its first `used` numbers due for upload. */
function bufferOf(
  part: Mesh | Points,
  capacity: number,
  used: number,
  attributes: Record<string, number>,
): Float32Array {
  let buffer = (part.geometry.getAttribute("position") as InterleavedBufferAttribute | undefined)?.data;
  if (buffer?.array.length !== capacity) {
    part.geometry.dispose();
    part.geometry = new BufferGeometry();
    const stride = Object.values(attributes).reduce((sum, size) => sum + size);
    buffer = new InterleavedBuffer(new Float32Array(capacity), stride).setUsage(DynamicDrawUsage);
    let offset = 0;
    for (const [name, size] of Object.entries(attributes)) {
      part.geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, size, offset));
      offset += size;
    }
  }
  buffer.clearUpdateRanges();
  buffer.addUpdateRange(0, used);
  buffer.needsUpdate = used > 0;
  return buffer.array as Float32Array;
}

function quadIndices(quads: number): BufferAttribute {
  const corners = [0, 1, 2, 2, 1, 3];
  return new BufferAttribute(
    new Uint32Array(6 * quads).map((_, i) => 4 * Math.floor(i / 6) + corners[i % 6]),
    1,
  );
}

function farthestFirst({ strokes, strokeCount }: Layer, project: Project): number[] {
  const depths = Array.from({ length: strokeCount }, (_, i) => {
    const at = i * STROKE_STRIDE;
    return project([strokes[at], strokes[at + 1], strokes[at + 2]])[2];
  });
  return [...depths.keys()].sort((a, b) => depths[b] - depths[a]);
}
