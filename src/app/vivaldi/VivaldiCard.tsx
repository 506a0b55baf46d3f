import type { ReactElement } from "react";

export function VivaldiCard(): ReactElement | null {
  return null;
}
