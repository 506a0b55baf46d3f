import type { ReactElement } from "react";

export function FaultsSection(): ReactElement | null {
  return null;
}
