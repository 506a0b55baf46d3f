import type { ReactElement } from "react";
import type { Considered, WhyHere } from "../../core/simulation/why-here.ts";
import { counted, figure, fixed } from "../../figures/numbers.ts";
import { hover } from "../../store/actions.ts";

function verdict({ host, pick, optimum, considered }: WhyHere): string {
  const own = considered.find(({ node }) => node === host)?.usage ?? 0;
  if (own <= optimum.usage) return "Its host is the cheapest node there is.";
  const saving = `${optimum.name} would save ${fixed(100 * (1 - optimum.usage / own), 1)}%`;
  if (optimum.full) return `${saving}, but ${optimum.full === "node" ? "it is full" : "a link to it is full"}.`;
  if (pick !== host) return `${saving}. The strategy sees too little gain to pay for a move.`;
  return `${saving}, but the strategy does not pick it.`;
}

function note({ node, full }: Considered, { host, pick, optimum }: WhyHere): string {
  const notes = [
    node === host && "host",
    full && (full === "node" ? "full" : "link full"),
    node === pick && pick !== host && "its pick",
  ];
  return notes.find(Boolean) || (node === optimum.node ? "optimum" : "");
}

export function Decision({ why }: { why: WhyHere }): ReactElement {
  const { considered, optimum, moreFull } = why;
  const rows = considered.some(({ node }) => node === optimum.node) ? considered : [optimum, ...considered];
  const predicts = optimum.predicted !== null;
  return (
    <>
      <p>{verdict(why)}</p>
      <table onPointerLeave={() => hover(null)}>
        <thead>
          <tr>
            <th colSpan={2}>Node</th>
            {predicts && (
              <th className="right" title="The usage that the coordinates predict, in KB/s·ms">
                Predicted
              </th>
            )}
            <th className="right" title="The circuit’s true usage with the operator there, in KB/s·ms">
              Usage
            </th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr
              key={row.node}
              data-host={row.node === why.host}
              onPointerEnter={() => hover({ kind: "node", node: row.node })}
            >
              <td title={row.name}>{row.name}</td>
              <td className={row.full ? "alarm" : "help"}>{note(row, why)}</td>
              {predicts && <td className="right">{figure(row.predicted)}</td>}
              <td className="right">{figure(row.usage)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {moreFull > 0 && <p className="help">It passed over {counted(moreFull, "more full node")}.</p>}
    </>
  );
}
