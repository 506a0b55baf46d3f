import type { Scenario } from "../../core/scenario.ts";
import type { Cue } from "../../core/simulation/cues.ts";
import type { Target } from "../../core/simulation/details.ts";
import type { SavedView } from "../../formats/scenario/saved-view.ts";
import { stage } from "../../scene/stage.ts";
import { setPlaying } from "../../store/actions.ts";
import { bridge } from "../../store/bridge.ts";
import { openScenario, showView } from "../../store/opening.ts";
import { type PageState, usePage } from "../../store/store.ts";
import { keeper } from "../files/keeper.ts";
import { presentView } from "../files/present-view.ts";

interface Work extends Pick<PageState, "playing" | "speed" | "viewIsChosen"> {
  scenario: Scenario;
  view: SavedView;
}

/** While a lesson has the stage: the user's scene, and the address that it had. A lesson's link comes before any scene. */
let loan: { work: Work | null; hash: string } | null = null;

async function presentWork(): Promise<Work> {
  const { playing, speed, viewIsChosen, time } = usePage.getState();
  // In a rewound scene, the work is at the end of the timeline.
  if (time.at < time.end) bridge.seek({ to: time.end });
  await bridge.caughtUp();
  return { playing, speed, viewIsChosen, view: presentView(), scenario: await bridge.savedScenario() };
}

/** Shows a scene, paused. It does not count as opening one, so the camera and the user's figure stay. */
export async function putOnStage(
  scenario: Scenario,
  view: SavedView,
  isAlike: boolean,
  prepare: Cue[] = [],
): Promise<void> {
  usePage.setState({ playing: false });
  await present(view, await bridge.stage(scenario, view, prepare), isAlike);
}

async function present(view: SavedView, selected: Target | null, isAlike: boolean): Promise<void> {
  showView({ ...view, camera: null }, selected);
  await bridge.caughtUp();
  aim(view.camera, isAlike);
}

export function aim(camera: SavedView["camera"], smoothly: boolean): void {
  if (!camera) stage.fit();
  else if (!smoothly) usePage.setState({ savedCamera: camera });
  else {
    stage.rig.follows = false;
    stage.rig.moveTo(camera, true);
  }
}

export async function borrowStage(): Promise<void> {
  if (loan) return;
  await keeper.firstOpened;
  await bridge.caughtUp();
  const work = usePage.getState().readout ? await presentWork() : null;
  await keeper.lend();
  loan = { work, hash: location.hash.startsWith("#scene") ? location.hash : "" };
  usePage.setState({ notice: null });
}

/** Brings back the user's scene, and offers the lesson's instead. Returns the fragment that it had. */
export async function returnStage(): Promise<string> {
  if (!loan) return location.hash;
  const { work, hash } = loan;
  loan = null;
  const left = usePage.getState().readout ? await presentWork() : null;
  if (work) {
    usePage.setState({ playing: false });
    await present(work.view, await bridge.unstage(work.view), false);
    usePage.setState({ speed: work.speed, viewIsChosen: work.viewIsChosen });
    setPlaying(work.playing);
    keeper.takeBack(true);
  } else {
    usePage.setState({ speed: 1 });
    keeper.takeBack(false);
    await keeper.openFirst();
  }
  if (left && usePage.getState().notice?.tone !== "error") {
    offer(work ? "Your own scene is back" : "You have left the lesson", "Keep the lesson’s scene instead", left);
  }
  return hash;
}

/** For when the user has opened something else over the lesson. */
export function endLoan(): void {
  if (!loan) return;
  const { work } = loan;
  loan = null;
  keeper.takeBack(false);
  if (work) offer("You have left the lesson", "Bring back my earlier scene", work);
}

function offer(title: string, label: string, { scenario, view }: Work): void {
  const run = (): Promise<void> => openScenario(scenario, view.title, view);
  usePage.setState({ notice: { tone: "info", title, lines: [], action: { label, run } } });
}
