import { type ReactElement, type RefObject, useEffect, useRef } from "react";
import { Pointer } from "../../scene/pointer.ts";
import { stage } from "../../scene/stage.ts";
import { usePage } from "../../store/store.ts";
import { canvasPainter } from "./canvas-painter.ts";

const FULL = { display: "block", width: "100%", height: "100%" };

/** The scene without WebGL. It too draws only on demand. */
export default function PlainCanvas({ overlay }: { overlay: RefObject<HTMLDivElement | null> }): ReactElement {
  const element = useRef<HTMLCanvasElement>(null);
  const hasScene = usePage((page) => page.readout !== null);
  // Not before the first scene has opened, since that brings a view of its own.
  useEffect(() => {
    if (hasScene) usePage.setState(({ flat }) => (flat ? {} : { flat: true, savedCamera: null }));
  }, [hasScene]);
  useEffect(() => {
    const canvas = element.current;
    if (!canvas) return;
    const painter = canvasPainter(canvas);
    let frame = 0;
    const invalidate = (): void => {
      frame ||= requestAnimationFrame(() => {
        frame = 0;
        if (overlay.current) stage.render(painter, canvas.getBoundingClientRect(), overlay.current);
      });
    };
    const resizing = new ResizeObserver(invalidate);
    resizing.observe(canvas);
    const stops = [stage.attach(invalidate, canvas), new Pointer(canvas.parentElement ?? canvas).attach()];
    return () => {
      for (const stop of stops) stop();
      resizing.disconnect();
      cancelAnimationFrame(frame);
    };
  }, [overlay]);
  return (
    <div style={FULL}>
      <canvas ref={element} style={FULL} />
    </div>
  );
}
