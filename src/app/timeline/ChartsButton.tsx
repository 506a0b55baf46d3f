import { ChartLine } from "lucide-react";
import type { ReactElement } from "react";
import { isCalm } from "../../core/network/conditions.ts";
import { useCourse } from "../../store/course.ts";
import { useHall } from "../../store/hall.ts";
import { live } from "../../store/live.ts";
import { usePage } from "../../store/store.ts";
import { inTrees } from "../../store/workspace.ts";
import { useMedia } from "../controls/use-media.ts";

/** Time has a story to tell once there is a clock, or the network has changed. */
function useEventful(): boolean {
  const unfolded = useCourse((course) => course.unfolded);
  const eventful = usePage(({ readout }) => {
    const conditions = live.getState().picture?.conditions;
    return Boolean(readout?.hasClock || (conditions && !isCalm(conditions)));
  });
  return eventful || unfolded === true;
}

/** They unfold by themselves only under the protocol, and where the scene can spare the room. */
export function useChartsShown(): boolean {
  const unfolded = useCourse((course) => course.unfolded);
  const roomy = useMedia("(width >= 1180px) and (height >= 860px)");
  const presenting = useHall((hall) => hall.presenting);
  const underProtocol = usePage((page) => page.protocol.on);
  // They chart the circuits; the tree has its own, in the panel.
  return !usePage(inTrees) && (unfolded ?? (underProtocol && roomy && !presenting));
}

export function ChartsButton(): ReactElement | null {
  const shown = useChartsShown();
  const trees = usePage(inTrees);
  if (!useEventful() || trees) return null;
  return (
    <button
      type="button"
      className="link"
      title="Usage, migrations, control traffic and lost tuples over time"
      aria-expanded={shown}
      onClick={() => useCourse.setState({ unfolded: !shown })}
    >
      <ChartLine aria-hidden /> {shown ? "Hide charts" : "Charts"}
    </button>
  );
}
