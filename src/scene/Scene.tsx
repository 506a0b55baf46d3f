import { Canvas, useFrame, useThree } from "@react-three/fiber";
import { type ReactElement, type RefObject, useEffect, useRef } from "react";
import type { Theme } from "../figures/palette.ts";
import { Pointer } from "./pointer.ts";
import { stage } from "./stage.ts";

function Director({ overlay }: { overlay: RefObject<HTMLDivElement | null> }): null {
  const invalidate = useThree((three) => three.invalidate);
  const canvas = useThree((three) => three.gl.domElement);
  useEffect(() => {
    const stops = [stage.attach(() => invalidate(), canvas), new Pointer(canvas.parentElement ?? canvas).attach()];
    return () => {
      for (const stop of stops) stop();
    };
  }, [invalidate, canvas]);
  // A priority takes over the rendering, which the panes need.
  useFrame(({ gl, size }) => overlay.current && stage.render(gl, size, overlay.current), 1);
  return null;
}

/** The shaders smooth their own edges, and everything is painted in order. */
const CONTEXT = { antialias: false, alpha: false, depth: false };

/** Without it the canvas would throw, and take the whole page with it. */
const HAS_WEBGL = document.createElement("canvas").getContext("webgl2") !== null;

export function Scene({ theme }: { theme: Theme }): ReactElement {
  const overlay = useRef<HTMLDivElement>(null);
  useEffect(() => stage.setTheme(theme), [theme]);
  if (!HAS_WEBGL) {
    return (
      <p className="scene unavailable" role="alert">
        This browser has no WebGL 2, so the scene cannot be drawn. The controls, the metrics and the lab still work.
      </p>
    );
  }
  return (
    <div className="scene">
      <Canvas frameloop="demand" gl={CONTEXT} dpr={[1, 2]} resize={{ scroll: false }} flat>
        <Director overlay={overlay} />
      </Canvas>
      <div ref={overlay} className="scene-labels" aria-hidden>
        <div className="scale-bar" />
      </div>
    </div>
  );
}
