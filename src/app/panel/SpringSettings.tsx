import type { ReactElement } from "react";

export function SpringSettings(): ReactElement | null {
  return null;
}
