import type { ReactElement } from "react";

interface Props<Value> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: string }[];
  onChange(value: Value): void;
}

/** A labelled menu of values of any type. */
export function Choice<Value>({ label, value, options, onChange }: Props<Value>): ReactElement {
  return (
    <label className="setting">
      <span>{label}</span>
      <select
        aria-label={label}
        value={options.find((option) => option.value === value)?.label}
        onChange={({ target }) => onChange(options[target.selectedIndex].value)}
      >
        {options.map((option) => (
          <option key={option.label}>{option.label}</option>
        ))}
      </select>
    </label>
  );
}
