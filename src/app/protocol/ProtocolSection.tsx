import type { ReactElement } from "react";

export function ProtocolSection(): ReactElement | null {
  return null;
}
