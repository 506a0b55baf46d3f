import type { LucideIcon } from "lucide-react";
import type { ReactElement } from "react";

interface Props {
  icon: LucideIcon;
  label: string;
  shortcut?: string;
  disabled?: boolean;
  onClick(): void;
}

export function IconButton({ icon: Icon, label, shortcut, disabled, onClick }: Props): ReactElement {
  const title = shortcut ? `${label} (${shortcut})` : label;
  return (
    <button type="button" className="icon" aria-label={label} title={title} disabled={disabled} onClick={onClick}>
      <Icon aria-hidden />
    </button>
  );
}
