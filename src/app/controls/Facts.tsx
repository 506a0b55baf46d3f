import type { ReactElement } from "react";

export type Fact = [name: string, value: string];

export function Facts({ facts }: { facts: Fact[] }): ReactElement {
  return (
    <dl className="facts">
      {facts.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
