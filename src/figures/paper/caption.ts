import { networkSize } from "../../core/network/build-network.ts";
import type { PlacementSettings, Scenario, StrategyName } from "../../core/scenario.ts";
import { STRATEGY_NAMES } from "../../core/scenario.ts";
import { counted, figure, fixed } from "../numbers.ts";
import { isEntangled } from "../strategy-label.ts";
import type { Composed } from "./compose.ts";
import { type FigureSpec, isFreshRun, isTreeKind, type PanelSpec } from "./figure-spec.ts";
import type { PanelData } from "./prepare.ts";
import type { Reference } from "./references.ts";
import { letterOf, ownTitle, settingsWords } from "./titles.ts";
import { searchWords } from "./tree-words.ts";

/** Words, and the places where a work is cited. */
export type Caption = (string | { cite: Reference })[];

export interface Subject {
  spec: FigureSpec;
  composed: Composed;
  data: readonly PanelData[];
  scenario: Scenario;
  networkTitle: string | null;
}

const PUBLISHED_MOVES = ["promote", "demote", "promote-subtree"];
const LIST = new Intl.ListFormat("en-GB");

function lowered(text: string): string {
  return text.replace(/^[A-Z](?![A-Z]|\w*_)/, (first) => first.toLowerCase());
}

/** Every strategy in the figure, whatever its legend has been changed to say. */
function strategiesOf({ spec, scenario }: Subject): StrategyName[] {
  const used = spec.panels.flatMap((panel): string[] => {
    const kept = "kept" in panel ? (panel.kept ?? []) : [];
    const named = [...kept, ...(panel.kind === "chart" ? panel.chart.series : [])].flatMap(({ label }) =>
      label.split(/[^a-z-]+/),
    );
    if (panel.kind === "chart" || panel.kind === "tree-diagram" || panel.kind === "tree-cost") return named;
    return "strategies" in panel
      ? [...panel.strategies, ...named]
      : [panel.placement?.strategy ?? scenario.placement.strategy];
  });
  return STRATEGY_NAMES.filter((name) => used.includes(name));
}

function treeOf({ data }: Subject): PanelData["tree"] {
  return data.find(({ tree }) => tree)?.tree;
}

function subjectOf(panel: PanelSpec, ofTree: boolean): string {
  if (isTreeKind(panel.kind))
    return panel.kind === "tree-cost" ? "cost against transformations" : "brokers by hops from the root";
  if (ofTree && panel.kind === "load-map") return "traffic sent by each broker";
  if (panel.kind === "cdf") return `cumulative distribution of ${lowered(ownTitle(panel))}`;
  if (panel.kind === "chart" || panel.kind === "sweep") return lowered(ownTitle(panel));
  return panel.kind === "space" ? "latency space" : "load on each node";
}

function whatIsShown(subject: Subject): string {
  const { panels } = subject.spec;
  const settings = panels.map((panel) => ("placement" in panel ? settingsWords(panel.placement ?? {}).join(", ") : ""));
  const subjects = panels.map((panel) => subjectOf(panel, treeOf(subject) !== undefined));
  const under = (i: number): string => (settings[i] ? ` with ${settings[i]}` : "");
  if (panels.length === 1) return subjects[0] + under(0);
  if (new Set(subjects).size === 1 && settings.every(Boolean)) {
    return `${subjects[0]} with ${LIST.format(settings.map((words, i) => `${letterOf(i)} ${words}`))}`;
  }
  return LIST.format(subjects.map((subject, i) => `${letterOf(i)} ${subject}${under(i)}`));
}

function setUpOf(subject: Subject): Caption {
  const { scenario, spec, networkTitle } = subject;
  const { network, circuits, workload, seed } = scenario;
  const count = circuits.length + (workload?.count ?? 0);
  const shapes = new Set([...circuits.map(({ draw }) => draw?.shape), ...(workload ? [workload.shape] : [])]);
  const [shape] = shapes.size === 1 ? shapes : [];
  const nodes = counted(networkSize(network), "node");
  const where: Caption =
    network.kind === "transit-stub"
      ? ["a generated transit-stub network", { cite: "zegura1996model" }, ` of ${nodes}`]
      : [`${networkTitle ?? "a network"} (${nodes}${network.modelled ? "; latencies modelled, not measured" : ""})`];
  const seeds = Math.max(...spec.panels.map((panel) => ("seeds" in panel ? panel.seeds : 1)));
  const spread = spec.panels.some(({ kind }) => kind === "sweep")
    ? "; lines are means and bands are ranges"
    : ", pooled";
  const seeded = seeds > 1 ? `seeds ${seed} to ${seed + seeds - 1}${spread}` : `seed ${seed}`;
  const tree = treeOf(subject)?.summary;
  const what = tree
    ? `a dissemination tree of ${counted(tree.brokers, "broker")} and ${counted(tree.clients, "client")} of generated ${tree.application}`
    : counted(count, shape ? `${shape} circuit` : "circuit");
  return [`, for ${what} on `, ...where, `; ${seeded}.`];
}

/** What has happened to the network. A figure is of one moment. */
function conditionsOf({ scenario: { conditions, network, protocol }, spec }: Subject): string {
  const { failed = [], links = [], partition = [], background = {}, slice = null } = conditions ?? {};
  const cut = links.filter(({ factor }) => factor === null).length;
  const table = network.kind === "matrix" && slice !== null && network.trace?.slices[slice];
  const tallies: [count: number, noun: string, state: string][] = [
    [failed.length, "node", "failed"],
    [partition.length, "node", "partitioned from the rest"],
    [cut, "link", "cut"],
    [links.length - cut, "link", "slowed"],
    [Object.keys(background).length, "node", "with background load"],
  ];
  const facts = tallies.flatMap(([count, noun, state]) => (count > 0 ? `${counted(count, noun)} ${state}` : []));
  const fresh = spec.panels.some(isFreshRun);
  return [
    facts.length > 0 ? ` The network has ${LIST.format(facts)}.` : "",
    table ? ` Latencies are those of time slice ${table.label}.` : "",
    fresh && failed.length + partition.length + cut > 0
      ? " Circuits pinned to a node that is down or cut off are suspended, and left out."
      : "",
    fresh && protocol?.on ? " Fresh runs are of the direct simulation, not the protocol." : "",
  ].join("");
}

/** The settings that hold in every panel and differ from having no limit. */
function limitsOf({ scenario: { placement, network }, spec }: Subject): string {
  const varied = (name: keyof PlacementSettings): boolean =>
    spec.panels.every(
      (panel) =>
        (panel.kind === "sweep" && panel.swept === name) ||
        ("placement" in panel && panel.placement?.[name] !== undefined),
    );
  const limits = [
    placement.loadMax !== null && !varied("loadMax") && `Load_max is ${figure(placement.loadMax)}`,
    placement.linkMax !== null &&
      network.kind !== "matrix" &&
      !varied("linkMax") &&
      `Link_max is ${figure(placement.linkMax)} KB/s`,
    Object.keys(placement.capacity).length > 0 && "some nodes have their own capacity",
    placement.loadWeight > 0 && !varied("loadWeight") && `the load weight is ${figure(placement.loadWeight)} ms`,
    placement.share && !varied("share") && "streams are shared",
  ].filter((words) => typeof words === "string");
  return limits.length > 0 ? ` ${LIST.format(limits).replace(/^./, (first) => first.toUpperCase())}.` : "";
}

function methodsOf(subject: Subject): Caption {
  const { scenario, spec } = subject;
  const strategies = strategiesOf(subject);
  const sbon = { cite: "pietzuch2004path" } as const;
  const alreadyNamed = spec.panels.every((panel) => "placement" in panel && panel.placement?.strategy);
  const words: Caption =
    strategies.length > 0 && !alreadyNamed
      ? [` ${strategies.length > 1 ? "Strategies" : "Strategy"}: ${LIST.format(strategies)}.`]
      : [];
  if (strategies.includes("refined")) {
    words.push(
      " The refined strategy is Tautline’s own",
      { cite: "tautline" },
      ", not the published Relaxation algorithm",
      sbon,
      ".",
    );
  } else if (strategies.includes("relaxation")) words.push(" Relaxation is as published", sbon, ".");
  else if (strategies.length > 0) words.push(" The model is that of Pietzuch et al.", sbon, ".");
  const limited = (panel: PanelSpec): boolean =>
    (panel.kind === "sweep" && panel.swept.endsWith("Max")) ||
    isEntangled(
      { ...scenario.placement, ...("placement" in panel && panel.placement) },
      scenario.network.kind === "matrix",
    );
  if (strategies.includes("optimal") && spec.panels.some((panel) => panel.kind !== "chart" && limited(panel))) {
    words.push(" Under limits or sharing, optimal places circuits in order of arrival and is not a bound.");
  }
  return words;
}

function treeMethodsOf({ spec }: Subject, { summary, ended }: NonNullable<PanelData["tree"]>): Caption {
  const composite = summary.settings.moves.some((move) => !PUBLISHED_MOVES.includes(move));
  return [
    searchWords(summary, ended),
    spec.panels.some(({ kind }) => kind === "tree-cost")
      ? " The level lines are trees built centrally, under no constraint."
      : "",
    " The model is XPORT’s",
    { cite: "papaemmanouil2006xport" },
    ...(composite ? [", with further moves that are Tautline’s own", { cite: "tautline" } as const] : []),
    ".",
  ];
}

/** What a reader could otherwise mistake: circuits that were rejected, edits since the run, and nodes out of view. */
function caveatsOf({ spec, data, composed }: Subject): string[] {
  const where = (i: number): string => (data.length > 1 ? ` in ${letterOf(i)}` : "");
  return data.flatMap((panel, i) => {
    if ("chart" in panel) {
      const rejected = panel.rejected.map(([strategy, circuits]) => `${fixed(circuits)} under ${strategy}`);
      const kept = "kept" in spec.panels[i] ? (spec.panels[i].kept ?? []).map(({ label }) => `“${label}”`) : [];
      return [
        rejected.length > 0 ? ` Rejected circuits are left out${where(i)}: ${LIST.format(rejected)}.` : "",
        kept.length > 0 ? ` From earlier runs${where(i)}: ${LIST.format(kept)}.` : "",
      ];
    }
    const { rejected = 0, suspended = 0, migrations = 0 } = panel.tree ? {} : panel.picture.summary.metrics;
    const outside = composed.views[i]?.outside ?? 0;
    return [
      rejected > 0 ? ` ${counted(rejected, "circuit")} had no room${where(i)}.` : "",
      suspended > 0 ? ` ${counted(suspended, "circuit")} ${suspended === 1 ? "is" : "are"} suspended${where(i)}.` : "",
      migrations > 0
        ? ` The placement${where(i)} is the one reached after ${counted(migrations, "migration")}, not a fresh run’s.`
        : "",
      outside > 0 ? ` ${counted(outside, "node")} ${outside === 1 ? "lies" : "lie"} outside the frame${where(i)}.` : "",
    ];
  });
}

export function captionOf(subject: Subject): Caption {
  const shown = whatIsShown(subject).replace(/^(\(a\) )?(.)/, (_, letter = "", first) => letter + first.toUpperCase());
  // A chart that brings its own numbers was not computed on the open scene.
  const ofScene = subject.spec.panels.some(({ kind }) => kind !== "chart");
  const sources = subject.spec.panels.flatMap((panel) =>
    panel.kind === "chart" && panel.source ? [` ${panel.source}`] : [],
  );
  const tree = treeOf(subject);
  const inSpace = subject.spec.panels.some(({ kind }) => kind === "space" || kind === "load-map");
  return [
    shown,
    ...(ofScene ? [...setUpOf(subject), tree ? "" : limitsOf(subject), conditionsOf(subject)] : ["."]),
    ...new Set(sources),
    ...(tree ? treeMethodsOf(subject, tree) : methodsOf(subject)),
    ...(inSpace ? [" Coordinates are Vivaldi’s", { cite: "dabek2004vivaldi" } as const, "."] : []),
    ...caveatsOf(subject),
  ];
}
