import { create } from "zustand";
import type { Recipe } from "../core/circuits/circuit-spec.ts";
import { DEFAULT_PROTOCOL, type ProtocolSettings } from "../core/overlay/settings.ts";
import { DEFAULT_PLACEMENT, type PlacementSettings, type Scenario } from "../core/scenario.ts";
import type { Details, Explain, Target } from "../core/simulation/details.ts";
import type { NetworkFrame, Summary } from "../core/simulation/frame.ts";
import type { Mark, Span } from "../core/simulation/timeline.ts";
import type { Inspection } from "../formats/inspection.ts";
import type { SavedView } from "../formats/scenario/saved-view.ts";
import type { History } from "./history.ts";
import type { Choices } from "./reader.ts";

export type View = "space" | "both" | "load";

interface Notice {
  tone: "error" | "info";
  title: string;
  lines: string[];
  /** Something to copy by hand. */
  text?: string;
  action?: { label: string; run(): unknown };
}

/** A network file that has been read and not yet accepted. */
export interface Preview {
  name: string;
  files: File[];
  choices: Choices;
  scenario: Scenario;
  inspection: Inspection;
  /** Why the latest choices cannot be read. */
  problem: string | null;
}

/** What the panels show of the newest frame. */
export interface Readout extends Summary {
  nodes: number;
  links: number | null;
  diameterMs: number;
  modelled: boolean;
  hasPlaces: boolean;
  trace: NetworkFrame["trace"];
  embeddingProgress: number;
  coordinateError: number;
}

/** A circuit being put together by clicking nodes. */
export interface Draft {
  producers: number[];
  choosing: "producers" | "consumer";
}

export interface PageState {
  /** Where the network came from: a file's name, or null for the generated one. */
  source: string | null;
  /** Changes whenever the scene is replaced, by opening or by undo. */
  sceneId: number;
  /** How new circuits are generated. */
  recipe: Recipe;
  /** A file that is being read. */
  opening: { name: string; share: number | null; unstoppable?: boolean } | null;
  preview: Preview | null;
  /** How many scenes have been opened, and how many edits made or undone. */
  openings: number;
  changes: number;
  /** The edit that undo or redo would act on. */
  nextUndo: string | null;
  nextRedo: string | null;
  autosave: "saved" | "saving" | "full" | "blocked";
  /** From a file, for the scene to take up with its first picture. */
  savedCamera: SavedView["camera"];
  /** Stands the load map on a world outline, where the nodes have places. */
  onWorld: boolean;
  readout: Readout | null;
  history: History;
  /** As the controls have it, which may be a frame ahead of the worker. */
  placement: PlacementSettings;
  protocol: ProtocolSettings;
  /** True while the worker has commands to answer or steps to take. */
  busy: boolean;
  playing: boolean;
  speed: number;
  /** Reduced motion: play shows where things come to rest, and not the way there. */
  calm: boolean;
  view: View;
  /** Until the user picks a view, the page may bring in the load map by itself. */
  viewIsChosen: boolean;
  flat: boolean;
  showLinks: boolean;
  /** Colours the physical links by their traffic. */
  showStress: boolean;
  /** Draws the cost space's load axis as the vertical one. */
  loadIsUp: boolean;
  explain: Explain;
  /** Under the selected operator, in a flat view. */
  contours: NonNullable<SavedView["contours"]>;
  showVivaldi: boolean;
  /** The timeline, and the moment of it that is shown. */
  time: Span;
  marks: readonly Mark[];
  /** Null follows the system. */
  dark: boolean | null;
  selected: Target | null;
  selectedDetails: Details | null;
  hovered: Target | null;
  hoveredDetails: Details | null;
  /** The pinned services in the user's hand. */
  dragged: number[];
  /** The name of the node that they would be pinned to. */
  dropTarget: string | null;
  draft: Draft | null;
  notice: Notice | null;
}

export const usePage = create<PageState>(() => ({
  source: null,
  sceneId: 0,
  recipe: { shape: "simple" },
  opening: null,
  preview: null,
  openings: 0,
  changes: 0,
  nextUndo: null,
  nextRedo: null,
  autosave: "saved",
  savedCamera: null,
  onWorld: true,
  readout: null,
  history: [],
  placement: DEFAULT_PLACEMENT,
  protocol: DEFAULT_PROTOCOL,
  busy: true,
  playing: true,
  speed: 1,
  calm: false,
  view: "space",
  viewIsChosen: false,
  flat: false,
  showLinks: true,
  showStress: false,
  loadIsUp: false,
  explain: "host",
  contours: "none",
  showVivaldi: false,
  time: { start: 0, at: 0, end: 0 },
  marks: [],
  dark: null,
  selected: null,
  selectedDetails: null,
  hovered: null,
  hoveredDetails: null,
  dragged: [],
  dropTarget: null,
  draft: null,
  notice: null,
}));
