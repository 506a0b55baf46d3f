import { lazy, type ReactElement, Suspense } from "react";
import { usePage } from "../../store/store.ts";

const ProtocolControls = lazy(async () => ({ default: (await import("./ProtocolControls.tsx")).ProtocolControls }));

export function ProtocolSection(): ReactElement {
  const on = usePage((page) => page.protocol.on);
  return <Suspense>{on && <ProtocolControls />}</Suspense>;
}
