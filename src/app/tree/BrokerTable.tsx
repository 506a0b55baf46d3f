import { type ReactElement, useMemo, useState } from "react";
import { figure } from "../../figures/numbers.ts";
import { live } from "../../store/live.ts";
import { NodeHeader, SortHeader } from "../access/TableHeaders.tsx";
import { usePaged } from "../access/use-paged.tsx";
import { useStamp } from "../access/use-rows.ts";
import { brokerRows } from "./broker-rows.ts";

const COLUMNS = { depth: "Depth, hops", children: "Children", clients: "Clients", outflow: "Sends, KB/s" };
type Column = keyof typeof COLUMNS;

export function BrokerTable({ search }: { search: string }): ReactElement {
  const stamp = useStamp();
  const [order, setOrder] = useState<Column | null>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the stamp stands for the live picture
  const rows = useMemo(() => {
    const { picture } = live.getState();
    const found = (picture ? brokerRows(picture) : []).filter(({ name, parent, notes }) =>
      [name, parent, notes].some((words) => words.toLowerCase().includes(search)),
    );
    return order ? found.sort((a, b) => b[order] - a[order]) : found;
  }, [stamp, search, order]);
  const [shown, pager] = usePaged(rows);
  const columns = Object.keys(COLUMNS) as Column[];
  return (
    <>
      <div className="rows">
        <table aria-label="Brokers">
          <thead>
            <tr>
              <th>Node</th>
              <th>Parent</th>
              {columns.map((column) => (
                <SortHeader
                  key={column}
                  label={COLUMNS[column]}
                  sorted={column === order}
                  title={column === order ? "Back to the root first" : undefined}
                  onPress={() => setOrder(column === order ? null : column)}
                />
              ))}
              <th>Notes</th>
            </tr>
          </thead>
          <tbody>
            {shown.map((row) => (
              <tr key={row.node}>
                <NodeHeader node={row.node} name={row.name} />
                <td>{row.parent}</td>
                {columns.map((column) => (
                  <td key={column} className="right">
                    {figure(row.depth < 0 ? null : row[column])}
                  </td>
                ))}
                <td>{row.notes}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {pager}
    </>
  );
}
