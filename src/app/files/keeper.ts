import { circuitCount } from "../../figures/space-scene.ts";
import { stage } from "../../scene/stage.ts";
import { type Autosave, claimAutosave, listAutosaves, readAutosave, writeAutosave } from "../../store/autosaves.ts";
import { bridge } from "../../store/bridge.ts";
import { isEmbedded } from "../../store/hall.ts";
import { openDefaultScene, openFiles, openLink } from "../../store/opening.ts";
import { type PageState, usePage } from "../../store/store.ts";
import { followLessonLink } from "../lesson/lazy-player.ts";
import { presentView } from "./present-view.ts";

const VIEW_KEYS = [
  "view",
  "flat",
  "showLinks",
  "showStress",
  "loadIsUp",
  "onWorld",
  "explain",
  "contours",
  "showVivaldi",
  "selected",
] as const;
/** While the scene keeps moving, it is saved this often. */
const LONGEST_WAIT_MS = 1000;
const TAB_KEY = "tautline.autosave";

/**
 * Chooses the first scene, and autosaves. Every scene that is opened gets an autosave of its own, and a tab writes only
 * to one that it holds. So a link, a file or a second tab never overwrites earlier work.
 */
class Keeper {
  firstOpened: Promise<void> = Promise.resolve();
  private held: { id: string; release(): void } | null = null;
  /** A link or the opening scene is not the user's work until they change it. */
  private untouched = true;
  private opening = true;
  /** While a lesson has the stage, nothing on it is the user's work. */
  private lent = false;
  private saving = false;
  private dirty = false;
  private writing: Promise<unknown> = Promise.resolve();
  private timer = 0;

  async start(): Promise<void> {
    usePage.subscribe((page, before) => this.notice(page, before));
    stage.rig.controls.addEventListener("sleep", () => this.viewChanged());
    document.addEventListener("visibilitychange", () => void this.save());
    window.addEventListener("hashchange", ({ newURL }) => void this.followLink(new URL(newURL).hash));
    if (!(await this.followLink())) await this.openFirst();
    this.opening = false;
  }

  /** The work that was left, or else the opening scene. */
  openFirst(): Promise<void> {
    this.firstOpened = this.chooseFirst();
    return this.firstOpened;
  }

  private async chooseFirst(): Promise<void> {
    // A bad link's message must outlast whatever opens in its place.
    const failure = usePage.getState().notice;
    const { last, isReload } = await this.lastAutosave();
    if (!(last && (await this.resume(last)))) {
      const { notice } = usePage.getState();
      await this.openQuietly(() => openDefaultScene().then(() => true));
      if (notice) usePage.setState({ notice });
    } else if (!isReload) {
      const action = { label: "Start afresh", run: openDefaultScene };
      const lines = ["It stays under the network’s name, with your other recent work."];
      usePage.setState({ notice: { tone: "info", title: "This is where you left off", lines, action } });
    }
    if (failure) usePage.setState({ notice: failure });
  }

  /** Carries on in an autosave, or in a copy of it if another tab has it open. */
  async resume(autosave: Autosave): Promise<boolean> {
    if (autosave.id === this.held?.id && !this.lent) return true;
    if (!(await this.openQuietly(async () => openFiles([await readAutosave(autosave)])))) return false;
    const release = await claimAutosave(autosave.id);
    if (release) this.hold({ id: autosave.id, release });
    this.untouched = !release;
    return true;
  }

  /** Saves the work, and then nothing more until `takeBack`. */
  async lend(): Promise<void> {
    while (this.saving) await this.writing;
    const saved = this.save();
    this.lent = true;
    await saved;
  }

  /** Carries on in the same autosave, if the scene is the one that was lent. */
  takeBack(sameScene: boolean): void {
    this.lent = false;
    if (!sameScene) this.hold(null);
  }

  private async lastAutosave(): Promise<{ last?: Autosave; isReload?: boolean }> {
    try {
      const autosaves = await listAutosaves();
      const own = autosaves.find(({ id }) => id === sessionStorage.getItem(TAB_KEY));
      return { last: own ?? autosaves[0], isReload: own !== undefined };
    } catch (error) {
      this.fail(error);
      return {};
    }
  }

  private followLink(hash = location.hash): Promise<boolean> {
    const fragment = hash.slice(1);
    return fragment.startsWith("scene") ? this.openQuietly(() => openLink(fragment)) : followLessonLink(fragment);
  }

  private async openQuietly(open: () => Promise<boolean>): Promise<boolean> {
    await this.save();
    this.opening = true;
    const { changes, readout } = usePage.getState();
    const opened = await open().catch(() => false);
    await bridge.caughtUp();
    this.opening = false;
    this.untouched ||= opened;
    // Replacing a scene counts as one change. Any more are edits that the user made meanwhile.
    if (usePage.getState().changes > changes + (opened && readout ? 1 : 0)) this.edited();
    return opened;
  }

  private hold(held: Keeper["held"]): void {
    this.held?.release();
    this.held = held;
    if (held) sessionStorage.setItem(TAB_KEY, held.id);
  }

  private notice(page: PageState, before: PageState): void {
    if (this.lent) return;
    // Undoing back into an earlier scene must not write it over the later one either.
    if (page.openings !== before.openings || page.source !== before.source) this.hold(null);
    if (this.opening) return;
    if (page.changes !== before.changes) {
      this.edited();
    } else if ((before.busy && !page.busy && !page.hovered) || VIEW_KEYS.some((key) => page[key] !== before[key])) {
      this.viewChanged();
    }
    if (this.dirty && !page.busy) void this.save();
  }

  private edited(): void {
    this.untouched = false;
    // The address no longer describes the scene, and a reload should bring back the work.
    if (location.hash && !isEmbedded) history.replaceState(null, "", location.pathname + location.search);
    this.markDirty();
  }

  private viewChanged(): void {
    if (this.untouched || this.opening || this.lent) return;
    this.markDirty();
    if (!usePage.getState().busy) void this.save();
  }

  private markDirty(): void {
    if (isEmbedded) return;
    this.dirty = true;
    this.timer ||= window.setTimeout(() => void this.save(), LONGEST_WAIT_MS);
    if (usePage.getState().autosave === "saved") usePage.setState({ autosave: "saving" });
  }

  private async save(): Promise<void> {
    const { readout, source, dragged } = usePage.getState();
    if (!this.dirty || this.saving || this.lent || !readout || dragged.length > 0) return;
    clearTimeout(this.timer);
    [this.timer, this.dirty, this.saving] = [0, false, true];
    try {
      const file = bridge.file(presentView(), "present");
      const id = this.held?.id ?? `tautline-${Date.now()}-${Math.random().toString(36).slice(2)}`;
      if (!this.held) {
        const claim = claimAutosave(id);
        this.hold({ id, release: () => void claim.then((release) => release?.()) });
      }
      const autosave = { id, title: source, circuits: circuitCount({ summary: readout }), savedAt: Date.now() };
      const written = file.then((blob) => writeAutosave(autosave, blob));
      this.writing = written.catch(() => {});
      await written;
      this.saving = false;
      if (!this.dirty) usePage.setState({ autosave: "saved" });
    } catch (error) {
      this.saving = false;
      this.fail(error);
    }
    if (!usePage.getState().busy) await this.save();
  }

  private fail(error: unknown): void {
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    const autosave = full ? "full" : "blocked";
    if (usePage.getState().autosave === autosave) return;
    const cause = full ? "The browser’s storage is full." : "The browser does not let this page store anything.";
    const lines = [cause, "Use Save to keep your work as a file."];
    usePage.setState({ autosave, notice: { tone: "error", title: "Your work is not being autosaved", lines } });
  }
}

export const keeper = new Keeper();
