import type { Goal } from "../../core/dissemination/goals.ts";
import { VALUES } from "../../core/dissemination/goals.ts";
import type { TreeSummary } from "../../core/dissemination/tree-frame.ts";
import type { Picture } from "../../core/simulation/picture.ts";
import { counted, figure } from "../numbers.ts";
import { costName, costUnit } from "../tree-cost-chart.ts";
import type { PanelSpec } from "./figure-spec.ts";

/* What a caption and a description say of a dissemination tree. */

const LIST = new Intl.ListFormat("en-GB");
const ACROSS: Record<Goal["across"], string> = { brokers: "", paths: " over leaves", clients: " over clients" };

function goalWords(goal: Goal): string {
  return `${costName(goal).toLowerCase()}${ACROSS[goal.across]}`;
}

function costWords(cost: number, goal: Goal): string {
  return `${figure(cost)} ${costUnit(goal)}`.trim();
}

/** `ended` is whether the search had run out of moves. */
export function searchWords(tree: TreeSummary, ended: boolean): string {
  const { settings, cost, initialCost, transformations, problem } = tree;
  const { goal, maxFanout, maxProfiles, maxLatencyMs, mode, levels } = settings;
  const limits = [
    maxFanout !== null && `a fanout of at most ${figure(maxFanout)}`,
    maxProfiles !== null && `at most ${counted(maxProfiles, "profile")} on a broker`,
    maxLatencyMs !== null && `paths of at most ${figure(maxLatencyMs)} ms`,
  ].filter((words) => typeof words === "string");
  const from = initialCost !== null && transformations > 0 ? `, from ${costWords(initialCost, goal)}` : "";
  return [
    ` The goal is to ${goal.seek === "least" ? "minimise" : "maximise"} the ${goalWords(goal)}`,
    limits.length > 0 ? `, with ${LIST.format(limits)}.` : ".",
    cost === null
      ? ""
      : ` It is ${costWords(cost, goal)} after ${counted(transformations, "transformation")}${from} (${mode}, in units of up to ${levels} levels).`,
    ended ? "" : " The search had not ended.",
    problem ? ` ${problem}` : "",
    "generated" in VALUES[goal.value] ? ` Each link’s ${VALUES[goal.value].label} is generated, not measured.` : "",
  ].join("");
}

export function describeTree(kind: PanelSpec["kind"], picture: Picture, tree: TreeSummary): string {
  const { network, totals } = picture;
  const brokers = counted(tree.brokers, "broker");
  if (kind !== "load-map") {
    const where = kind === "space" ? "in a space where distance stands for latency" : "drawn level by level";
    const children = `${figure(tree.largestFanout)} ${tree.largestFanout === 1 ? "child" : "children"}`;
    return `A tree of ${brokers} from ${network.names[picture.tree?.root ?? 0]}, ${where}. It is ${counted(tree.depth, "link")} deep, and no broker has more than ${children}.`;
  }
  const peak = totals.load.reduce((most, load) => Math.max(most, load), 0);
  if (peak === 0) return `A map of ${brokers}, none of which sends anything.`;
  return `A column for what each of ${brokers} sends to its children. The tallest, on node ${network.names[totals.load.indexOf(peak)]}, is ${figure(peak)} KB/s.`;
}
