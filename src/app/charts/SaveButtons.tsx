import { Download, ImageDown } from "lucide-react";
import type { ReactElement } from "react";
import { IconButton } from "../controls/IconButton.tsx";

interface ButtonProps {
  disabled?: boolean;
  onClick(): void;
}

/** For one figure or table among several. */
interface IconProps extends ButtonProps {
  what: string;
}

export function CsvButton(props: ButtonProps): ReactElement {
  return (
    <button type="button" aria-label="Save CSV" {...props}>
      <Download aria-hidden /> CSV
    </button>
  );
}

export function CsvIcon({ what, ...props }: IconProps): ReactElement {
  return <IconButton icon={Download} label={`Save as CSV: ${what}`} {...props} />;
}

export function FigureButton(props: ButtonProps): ReactElement {
  return (
    <button type="button" aria-label="Make a figure" title="Export as PDF, SVG or PNG" {...props}>
      <ImageDown aria-hidden /> Figure
    </button>
  );
}

export function FigureIcon({ what, ...props }: IconProps): ReactElement {
  return <IconButton icon={ImageDown} label={`Make a figure: ${what}`} {...props} />;
}
