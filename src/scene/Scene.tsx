import { createRoot, useFrame, useThree } from "@react-three/fiber";
import { type ComponentType, type ReactElement, type RefObject, Suspense, useEffect, useMemo, useRef } from "react";
import type { Theme } from "../figures/palette.ts";
import { Pointer } from "./pointer.ts";
import { stage } from "./stage.ts";
import { WebGlPainter } from "./webgl-painter.ts";

function Director({ overlay }: { overlay: RefObject<HTMLDivElement | null> }): null {
  const invalidate = useThree((three) => three.invalidate);
  const renderer = useThree((three) => three.gl);
  const painter = useMemo(() => new WebGlPainter(renderer), [renderer]);
  useEffect(() => {
    const canvas = renderer.domElement;
    const draw = (): void => invalidate();
    const stops = [stage.attach(draw, canvas), new Pointer(canvas.parentElement ?? canvas).attach()];
    // Three uploads everything again by itself, but only once something asks for a frame.
    const restore = (): void => {
      painter.forgetBackdrop();
      draw();
    };
    canvas.addEventListener("webglcontextrestored", restore);
    return () => {
      for (const stop of stops) stop();
      canvas.removeEventListener("webglcontextrestored", restore);
      painter.release();
    };
  }, [invalidate, renderer, painter]);
  // A priority takes over the rendering, which the panes need.
  useFrame(({ size }) => overlay.current && stage.render(painter, size, overlay.current), 1);
  return null;
}

/** The shaders smooth their own edges, and everything is painted in order. */
const CONTEXT = { antialias: false, alpha: false, depth: false };

/** Fiber's own `Canvas` would bring every class of three into the first download. */
function Canvas({ overlay }: { overlay: RefObject<HTMLDivElement | null> }): ReactElement {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const parent = box.current;
    if (!parent) return;
    // Unmounting a root ends its context for good, so each root has a canvas of its own.
    const canvas = parent.appendChild(document.createElement("canvas"));
    canvas.style.display = "block";
    const root = createRoot(canvas);
    let started = false;
    const resizing = new ResizeObserver(([{ contentRect }]) => {
      const size = { width: contentRect.width, height: contentRect.height, top: 0, left: 0 };
      if (size.width === 0 || size.height === 0) return;
      void root.configure({ frameloop: "demand", gl: CONTEXT, dpr: [1, 2], flat: true, size });
      if (!started) root.render(<Director overlay={overlay} />);
      started = true;
    });
    resizing.observe(parent);
    return () => {
      resizing.disconnect();
      root.unmount();
      canvas.remove();
    };
  }, [overlay]);
  return <div ref={box} style={FILL} />;
}

const FILL = { position: "absolute", inset: 0, overflow: "hidden" } as const;

/** Without it three's canvas would throw, and take the whole page with it. */
export const HAS_WEBGL = document.createElement("canvas").getContext("webgl2") !== null;

interface Props {
  theme: Theme;
  description: string;
  /** Takes the place of three's canvas where there is no WebGL. */
  fallback: ComponentType<{ overlay: RefObject<HTMLDivElement | null> }>;
}

export function Scene({ theme, description, fallback: Fallback }: Props): ReactElement {
  const overlay = useRef<HTMLDivElement>(null);
  useEffect(() => stage.setTheme(theme), [theme]);
  return (
    <div className="scene" role="img" aria-label={description}>
      {HAS_WEBGL ? (
        <Canvas overlay={overlay} />
      ) : (
        <Suspense>
          <Fallback overlay={overlay} />
        </Suspense>
      )}
      <div ref={overlay} className="scene-labels" aria-hidden>
        <div className="scale-bar" />
      </div>
    </div>
  );
}
