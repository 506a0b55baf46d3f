import { type RefObject, useLayoutEffect, useRef, useState } from "react";

/** An element's size and type size in pixels. It reports again when a font arrives, as text then measures anew. */
export function useBox<T extends HTMLElement>(): [
  RefObject<T | null>,
  { width: number; height: number; fontSize: number },
] {
  const ref = useRef<T>(null);
  const [box, setBox] = useState({ width: 0, height: 0, fontSize: 12 });
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const measure = (): void =>
      setBox({
        width: element.clientWidth,
        height: element.clientHeight,
        fontSize: Number.parseFloat(getComputedStyle(element).fontSize),
      });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    document.fonts.addEventListener("loadingdone", measure);
    return () => {
      observer.disconnect();
      document.fonts.removeEventListener("loadingdone", measure);
    };
  }, []);
  return [ref, box];
}
