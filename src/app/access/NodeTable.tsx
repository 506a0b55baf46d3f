import { type ReactElement, useMemo, useState } from "react";
import { Role } from "../../core/circuits/circuit.ts";
import { Status } from "../../core/circuits/web.ts";
import type { Picture } from "../../core/simulation/picture.ts";
import { fixed } from "../../figures/numbers.ts";
import { live } from "../../store/live.ts";
import { troubleOf } from "../details/Facts.tsx";
import { NodeHeader, SortHeader } from "./TableHeaders.tsx";
import { usePaged } from "./use-paged.tsx";
import { useStamp } from "./use-rows.ts";

const COLUMNS = { load: "Load, services", producers: "Producers", consumers: "Consumers" };
type Column = keyof typeof COLUMNS;
type NodeRow = Record<Column | "node" | "limit", number> & { name: string; trouble: string | null };

function nodeRows({ network, totals, wiring, host, status, conditions }: Picture): NodeRow[] {
  const failed = new Set(conditions.failed);
  const rows = network.names.map((name, node) => {
    const trouble = troubleOf({ failed: failed.has(node), cutOff: conditions.lost[node] === 1 });
    return { node, name, trouble, load: totals.load[node], limit: totals.capacity[node], producers: 0, consumers: 0 };
  });
  for (const [service, role] of wiring.role.entries()) {
    if (status[service] === Status.absent) continue;
    if (role === Role.producer) rows[host[service]].producers++;
    if (role === Role.consumer) rows[host[service]].consumers++;
  }
  return rows;
}

export function NodeTable({ search }: { search: string }): ReactElement {
  const stamp = useStamp();
  const [order, setOrder] = useState<Column>("load");
  // biome-ignore lint/correctness/useExhaustiveDependencies: the stamp stands for the live picture
  const rows = useMemo(() => {
    const { picture } = live.getState();
    const found = (picture ? nodeRows(picture) : []).filter(
      ({ name, trouble }) => name.toLowerCase().includes(search) || trouble?.toLowerCase() === search,
    );
    return found.sort((a, b) => b[order] - a[order]);
  }, [stamp, search, order]);
  const [shown, pager] = usePaged(rows);
  const columns = Object.keys(COLUMNS) as Column[];
  return (
    <>
      <div className="rows">
        <table aria-label="Nodes">
          <thead>
            <tr>
              <th>Node</th>
              {columns.map((column) => (
                <SortHeader
                  key={column}
                  label={COLUMNS[column]}
                  sorted={column === order}
                  onPress={() => setOrder(column)}
                />
              ))}
              <th className="right">Limit, services</th>
            </tr>
          </thead>
          <tbody>
            {shown.map((row) => (
              <tr key={row.node}>
                <NodeHeader node={row.node} name={row.name} />
                {columns.map((column) => (
                  <td key={column} className="right">
                    {fixed(row[column])}
                  </td>
                ))}
                <td className="right">
                  {(row.limit === 0 && row.trouble) || (row.limit < 0 ? "none" : fixed(row.limit))}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {pager}
    </>
  );
}
