import "./tree.css";
import { Shuffle } from "lucide-react";
import type { ReactElement } from "react";
import type { TreeSummary } from "../../core/dissemination/tree-frame.ts";
import { PARAMETERS } from "../../core/parameters.ts";
import { select } from "../../store/actions.ts";
import { bridge } from "../../store/bridge.ts";
import { useHall } from "../../store/hall.ts";
import { usePage } from "../../store/store.ts";
import { NumberField } from "../controls/NumberField.tsx";
import { CostCurve } from "./CostCurve.tsx";
import { GoalPicker } from "./GoalPicker.tsx";
import { Limit, SearchSettingsFold } from "./SearchSettingsFold.tsx";
import { useSettings } from "./settings.ts";

export default function TreeSection(): ReactElement | null {
  const tree = usePage((page) => page.readout?.tree);
  return tree ? <Controls tree={tree} /> : null;
}

function Controls({ tree }: { tree: TreeSummary }): ReactElement {
  const settings = useSettings(tree);
  const nodes = usePage((page) => page.readout?.nodes ?? 1);
  const compact = useHall((hall) => hall.presenting || hall.stepControls !== null);
  const brokers = (
    <NumberField
      parameter={{
        ...PARAMETERS.brokers,
        unit: "nodes",
        help: "Drawn at random, into a new random tree.",
        max: Math.min(nodes, PARAMETERS.brokers.max),
      }}
      value={tree.brokers}
      onChange={(count) => {
        select(null);
        bridge.send({ type: "tree-brokers", count });
      }}
    />
  );
  return (
    <section className="tree" aria-label="Tree settings">
      <div className="row">
        <h2>Tree</h2>
        <button
          type="button"
          className="link"
          title="The same brokers under random parents, to optimise again"
          onClick={() => bridge.send({ type: "tree-scramble" })}
        >
          <Shuffle aria-hidden /> New random tree
        </button>
      </div>
      <GoalPicker goal={settings.goal} />
      <Limit name="maxFanout" settings={settings} />
      <p className="problem" role="alert">
        {tree.problem}
      </p>
      {!compact && brokers}
      <CostCurve />
      <SearchSettingsFold settings={settings}>{compact && brokers}</SearchSettingsFold>
    </section>
  );
}
