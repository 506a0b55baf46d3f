import type { ReactElement } from "react";

interface Props {
  label: string;
  help?: string;
  checked: boolean;
  /** Why it cannot be used at present. */
  unavailable?: string | false;
  onChange(checked: boolean): void;
}

export function CheckField({ label, help, checked, unavailable, onChange }: Props): ReactElement {
  return (
    <div className="field">
      <label className="check">
        <input
          type="checkbox"
          checked={checked && !unavailable}
          disabled={Boolean(unavailable)}
          onChange={({ target }) => onChange(target.checked)}
        />
        {label}
      </label>
      {(unavailable || help) && <p className="help">{unavailable || help}</p>}
    </div>
  );
}
