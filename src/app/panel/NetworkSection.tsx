import { type ReactElement, useRef } from "react";
import { counted, figure } from "../../figures/numbers.ts";
import { openDefaultScene, openFile } from "../../store/actions.ts";
import { usePage } from "../../store/store.ts";
import { POOR_EMBEDDING } from "../MetricsStrip.tsx";

export function NetworkSection(): ReactElement {
  const picker = useRef<HTMLInputElement>(null);
  const source = usePage((page) => page.source);
  const facts = usePage(({ readout }) => {
    if (!readout) return "Generating…";
    return `${counted(readout.nodes, "node")} · ${figure(readout.diameterMs)} ms across`;
  });
  const poor = usePage(({ readout }) => readout?.embeddingProgress === 1 && readout.coordinateError > POOR_EMBEDDING);
  return (
    <section>
      <div className="row">
        <h2>Network</h2>
        {source && (
          <button
            type="button"
            className="link"
            title="Back to the generated network"
            onClick={() => void openDefaultScene()}
          >
            Transit-stub
          </button>
        )}
        <button
          type="button"
          className="link"
          title="A latency matrix (CSV or TSV) or a scenario. You can also drop it on the page."
          onClick={() => picker.current?.click()}
        >
          Open file…
        </button>
      </div>
      <p className="name" data-testid="network-name" title={source ?? undefined}>
        {source ?? "Transit-stub, generated"}
      </p>
      <p className="help" data-testid="network-facts">
        {facts}
      </p>
      {poor && (
        <p className="help alarm">
          This network embeds badly: distances in the picture are a poor guide to its latencies.
        </p>
      )}
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) void openFile(target.files[0]);
          // So that the same file can be picked again once it is mended.
          target.value = "";
        }}
      />
    </section>
  );
}
