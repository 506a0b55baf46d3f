import type { ReactElement } from "react";
import { PARAMETERS } from "../../core/parameters.ts";
import { counted, figure } from "../../figures/numbers.ts";
import { setPlacement } from "../../store/actions.ts";
import { usePage } from "../../store/store.ts";
import { CheckField } from "../controls/CheckField.tsx";
import { NumberField } from "../controls/NumberField.tsx";

const NO_LINKS = "A matrix of measurements has no links.";

export function LimitSettings(): ReactElement {
  const { linkMax, share, loadWeight, capacity, strategy } = usePage((page) => page.placement);
  const showLinks = usePage((page) => page.showLinks);
  const showStress = usePage((page) => page.showStress);
  const loadIsUp = usePage((page) => page.loadIsUp);
  const usesSprings = usePage((page) => page.readout?.usesSprings);
  const noLinks = usePage((page) => page.readout?.links === null && NO_LINKS);
  const busiest = usePage((page) => page.readout?.metrics.maxLinkStress);
  const shared = usePage(
    ({ readout }) =>
      readout &&
      `${counted(readout.metrics.multicastServices, "multicast service")} and ${counted(readout.metrics.reusedOperators, "reused operator")}.`,
  );
  const underProtocol = usePage((page) => page.protocol.on);
  const own = Object.keys(capacity).length;
  return (
    <>
      <h3>Sharing and limits</h3>
      {underProtocol ? (
        <p className="help field">Sharing and Link_max need the direct simulation’s coordinator.</p>
      ) : (
        <>
          <CheckField
            label="Share streams and operators"
            help={share && shared ? shared : "Multicasts a shared producer, and reuses an operator that already runs."}
            checked={share}
            onChange={(share) => setPlacement({ share })}
          />
          <NumberField
            parameter={{
              ...PARAMETERS.linkMax,
              help: noLinks || `${PARAMETERS.linkMax.help} The busiest has ${figure(busiest)}.`,
            }}
            value={linkMax}
            placeholder="no limit"
            onChange={(linkMax) => {
              setPlacement({ linkMax });
              usePage.setState({ showStress: true });
            }}
            onClear={() => setPlacement({ linkMax: null })}
          />
        </>
      )}
      <CheckField
        label="Show link stress"
        unavailable={noLinks}
        checked={showStress}
        onChange={(showStress) => usePage.setState({ showStress })}
      />
      <CheckField
        label="Show physical links"
        unavailable={noLinks}
        checked={showLinks}
        onChange={(showLinks) => usePage.setState({ showLinks })}
      />
      <NumberField
        parameter={
          usesSprings
            ? PARAMETERS.loadWeight
            : { ...PARAMETERS.loadWeight, help: `${strategy} uses no coordinates, so it ignores this.` }
        }
        value={loadWeight}
        onChange={(loadWeight) => setPlacement({ loadWeight })}
      />
      <CheckField
        label="Show load as the vertical axis"
        unavailable={loadWeight === 0 && "Give load a weight first."}
        checked={loadIsUp}
        onChange={(loadIsUp) => usePage.setState({ loadIsUp, flat: false })}
      />
      <div className="field">
        <p className="help">
          {own > 0 ? `Own capacities: ${counted(own, "node")}.` : "Click a node to give it its own capacity."}
        </p>
        {own > 0 && (
          <button type="button" onClick={() => setPlacement({ capacity: {} })}>
            Clear capacities
          </button>
        )}
      </div>
    </>
  );
}
