import { type ReactElement, useMemo } from "react";
import { figure } from "../../figures/numbers.ts";
import { select } from "../../store/actions.ts";
import { bridge } from "../../store/bridge.ts";
import { usePage } from "../../store/store.ts";
import { MoveForm } from "./MoveForm.tsx";
import { RowHeader, Table } from "./Table.tsx";
import { usePaged } from "./use-paged.tsx";
import { type CircuitRow, useCircuitRows, useUsages } from "./use-rows.ts";

const UNPLACED = { rejected: "Rejected", suspended: "Suspended", pending: "Not placed yet" };

function hostsOf({ services }: CircuitRow, kind: string): string {
  const ofKind = services.filter(({ role }) => role.endsWith(kind));
  return ofKind.map(({ host }) => host ?? "no host").join(", ");
}

export function CircuitTable({ search }: { search: string }): ReactElement {
  const all = useCircuitRows();
  const rows = useMemo(() => {
    const matches = (text: string | null): boolean => Boolean(text?.toLowerCase().includes(search));
    return all.filter(
      ({ id, status, services }) => matches(id) || status === search || services.some(({ host }) => matches(host)),
    );
  }, [all, search]);
  const [shown, pager] = usePaged(rows);
  const usages = useUsages(shown);
  const details = usePage(({ selectedDetails }) => (selectedDetails?.kind === "circuit" ? selectedDetails : null));
  const head = (
    <>
      <th>Circuit</th>
      <th>Producers on</th>
      <th>Operators on</th>
      <th>Consumer on</th>
      <th className="right">Usage, KB/s·ms</th>
    </>
  );
  return (
    <>
      <Table label="Circuits" head={head}>
        {shown.map((row) => (
          <tr key={row.id}>
            <RowHeader
              label={row.id}
              chosen={details?.id === row.id}
              onPress={async () => select(details?.id === row.id ? null : await bridge.find({ circuit: row.id }))}
            />
            <td>{hostsOf(row, "producer")}</td>
            <td>{hostsOf(row, "operator")}</td>
            <td>{hostsOf(row, "consumer")}</td>
            <td className="right">{row.status === "placed" ? figure(usages.get(row.id)) : UNPLACED[row.status]}</td>
          </tr>
        ))}
      </Table>
      <div className="cluster wrap">
        {details ? (
          <MoveForm key={details.circuit} circuit={details} />
        ) : (
          <p className="help">Select a circuit to move one of its producers or its consumer.</p>
        )}
        {pager}
      </div>
    </>
  );
}
