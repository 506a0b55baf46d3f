import {
  BufferAttribute,
  BufferGeometry,
  Camera,
  FramebufferTexture,
  Mesh,
  NoBlending,
  ShaderMaterial,
  Vector2,
  type WebGLRenderer,
} from "three";

/** One triangle that covers the canvas. */
const CORNERS = [-1, -1, 0, 3, -1, 0, -1, 3, 0];

/** A copy of the canvas, pixel for pixel. While the camera is still, it saves drawing the network and the crowd again. */
export class Backdrop {
  private readonly renderer: WebGLRenderer;
  private readonly camera = new Camera();
  private texture: FramebufferTexture | null = null;
  private readonly mesh = new Mesh(
    new BufferGeometry().setAttribute("position", new BufferAttribute(new Float32Array(CORNERS), 3)),
    new ShaderMaterial({
      vertexShader: "void main() { gl_Position = vec4(position, 1.0); }",
      fragmentShader: `
        uniform sampler2D copy;
        void main() { gl_FragColor = texelFetch(copy, ivec2(gl_FragCoord.xy), 0); }`,
      uniforms: { copy: { value: null } },
      blending: NoBlending,
      depthTest: false,
      depthWrite: false,
    }),
  );

  constructor(renderer: WebGLRenderer) {
    this.renderer = renderer;
    this.mesh.frustumCulled = false;
  }

  keep(): void {
    const { width, height } = this.renderer.domElement;
    if (this.texture?.image.width !== width || this.texture.image.height !== height) {
      this.texture?.dispose();
      this.texture = new FramebufferTexture(width, height);
      this.mesh.material.uniforms.copy.value = this.texture;
    }
    this.renderer.copyFramebufferToTexture(this.texture);
  }

  show(): void {
    const { x: width, y: height } = this.renderer.getSize(new Vector2());
    this.renderer.setViewport(0, 0, width + 1, height + 1);
    this.renderer.render(this.mesh, this.camera);
  }

  release(): void {
    for (const part of [this.texture, this.mesh.geometry, this.mesh.material]) part?.dispose();
  }
}
