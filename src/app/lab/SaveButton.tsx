import { Download } from "lucide-react";
import type { ReactElement } from "react";
import { IconButton } from "../controls/IconButton.tsx";

export function SaveButton({
  format,
  disabled,
  onClick,
}: {
  format: "SVG" | "CSV";
  disabled?: boolean;
  onClick(): void;
}): ReactElement {
  return (
    <button type="button" aria-label={`Save ${format}`} disabled={disabled} onClick={onClick}>
      <Download aria-hidden /> {format}
    </button>
  );
}

/** For one figure among several. */
export function SaveIcon({
  format = "SVG",
  what,
  onClick,
}: {
  format?: "SVG" | "CSV";
  what: string;
  onClick(): void;
}): ReactElement {
  return <IconButton icon={Download} label={`Save as ${format}: ${what}`} onClick={onClick} />;
}
