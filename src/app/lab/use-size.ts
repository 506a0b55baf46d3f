import { type RefObject, useLayoutEffect, useState } from "react";
import { useBox } from "../controls/use-box.ts";

/** As `useBox`, with the height. The element's size must not depend on what is drawn in it. */
export function useSize<T extends HTMLElement>(): [
  RefObject<T | null>,
  { width: number; height: number; fontSize: number },
] {
  const [ref, box] = useBox<T>();
  const [size, setSize] = useState({ ...box, height: 0 });
  useLayoutEffect(() => setSize({ ...box, height: ref.current?.clientHeight ?? 0 }), [ref, box]);
  return [ref, size];
}
