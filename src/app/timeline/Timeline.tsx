import type { ReactElement } from "react";

export function Timeline(): ReactElement | null {
  return null;
}
