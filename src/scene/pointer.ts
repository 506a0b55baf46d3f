import { isUnpinned } from "../core/circuits/circuit.ts";
import { Status } from "../core/circuits/web.ts";
import type { Target } from "../core/simulation/details.ts";
import { markScale } from "../figures/camera.ts";
import type { SpaceScene } from "../figures/space-scene.ts";
import { extendDraft, hover, select } from "../store/actions.ts";
import { usePage } from "../store/store.ts";
import { type Grip, grip } from "./grips.ts";
import { panesOf } from "./panes.ts";
import { largeServices, linkAt, nodeAt, nodeOnLoadMap, type Probe, targetInSpace } from "./picking.ts";
import { stage } from "./stage.ts";

/** A press that moves less than this is a click. */
export const CLICK_PX = 4;

/** More brokers than this would leave nowhere to take hold of the camera, so only the selected one can be dragged. */
const LOOSE_BROKERS = 100;

export function canLift(node: number): boolean {
  const { picture, emphasis } = stage.scene ?? {};
  if (!picture?.tree || picture.tree.parent[node] < 0) return false;
  return (picture.summary.tree?.brokers ?? 0) <= LOOSE_BROKERS || emphasis?.tree?.selected === node;
}

/** Links cover much of the scene, where a click would otherwise close the details, so they are picked only on request. */
export const pickable = { links: false };

type Take = (scene: SpaceScene) => Grip;

interface Press {
  pointer: number;
  x: number;
  y: number;
  /** The canvas's, kept since asking at each move would force a layout. */
  box: DOMRect;
  target: Target | null;
  /** Takes hold of what is under it, once it moves. Null leaves the press to the camera. */
  take: Take | null;
  moved: boolean;
  grip: Grip | null;
}

/** Turns the pointer into hovers, clicks and drags. What it leaves alone moves the camera. */
export class Pointer {
  private readonly element: HTMLElement;
  private press: Press | null = null;
  /** Among producers on one node, the one put there last comes off first. */
  private lastDragged = -1;

  constructor(element: HTMLElement) {
    this.element = element;
  }

  attach(): () => void {
    const stop = new AbortController();
    // Capturing, so that a press on a service is seen before the camera's controls see it.
    const options = { signal: stop.signal, capture: true };
    this.element.addEventListener("pointerdown", (event) => this.down(event), options);
    this.element.addEventListener("pointermove", (event) => this.press || this.hover(event), options);
    this.element.addEventListener("pointerleave", () => this.press || hover(null), options);
    window.addEventListener("pointermove", (event) => this.move(event), options);
    window.addEventListener("pointerup", (event) => this.up(event), options);
    window.addEventListener(
      "pointercancel",
      (event) => event.pointerId === this.press?.pointer && this.cancel(),
      options,
    );
    window.addEventListener("keydown", (event) => this.escape(event), options);
    return () => stop.abort();
  }

  private probe(event: PointerEvent, pane: number): Probe {
    const { left, top } = this.press?.box ?? this.element.getBoundingClientRect();
    const reach = (event.pointerType === "touch" ? 20 : 11) * markScale(stage.pane);
    return { x: event.clientX - left - pane * stage.pane.width, y: event.clientY - top, reach, project: stage.project };
  }

  private targetOf(event: PointerEvent): Target | null {
    const { scene, loadMap } = stage;
    if (!scene || !loadMap) return null;
    const { view, draft, selected, showLinks } = usePage.getState();
    const pane = Math.floor(this.probe(event, 0).x / stage.pane.width);
    const probe = this.probe(event, pane);
    const inSpace = panesOf(view)[pane] === "space";
    const operator = selected?.kind === "circuit" ? selected.operator : undefined;
    if (inSpace && !draft) {
      const target = targetInSpace(probe, scene, operator ?? this.lastDragged);
      return target ?? (pickable.links && showLinks ? linkAt(probe, scene) : null);
    }
    const node = inSpace ? nodeAt({ ...probe, reach: 2 * probe.reach }, scene) : nodeOnLoadMap(probe, loadMap);
    return node < 0 ? null : { kind: "node", node };
  }

  private draggable(target: Target | null): number {
    const { scene } = stage;
    if (target?.kind !== "service" || !scene) return -1;
    const { service } = target;
    const { role, circuit } = scene.picture.wiring;
    if (!isUnpinned(role[service])) return service;
    // The operators of a crowd cover the scene, and would leave nowhere to take hold of the camera.
    return largeServices(scene)[service] && circuit[service] >= 0 ? service : -1;
  }

  private taker(target: Target | null): Take | null {
    const { treeKit } = stage;
    if (target?.kind === "node" && treeKit && usePage.getState().view !== "load") {
      return target.link === undefined && canLift(target.node) ? () => treeKit.grip(target.node) : null;
    }
    const service = this.draggable(target);
    if (service < 0) return null;
    return (scene) => {
      if (!isUnpinned(scene.picture.wiring.role[service])) this.lastDragged = service;
      return grip(service, scene);
    };
  }

  private hover(event: PointerEvent): void {
    const target = event.pointerType === "touch" ? null : this.targetOf(event);
    this.element.style.cursor = this.taker(target) ? "grab" : target ? "pointer" : "";
    hover(target);
  }

  private down(event: PointerEvent): void {
    if (this.press) {
      // A second finger makes a pinch of a camera press, and is ignored during a drag.
      if (!this.press.take) this.press.moved = true;
      return;
    }
    const target = event.button === 0 ? this.targetOf(event) : null;
    const take = this.taker(target);
    this.press = {
      pointer: event.pointerId,
      x: event.clientX,
      y: event.clientY,
      box: this.element.getBoundingClientRect(),
      target,
      take,
      moved: event.button !== 0,
      grip: null,
    };
    if (!take) return;
    stage.rig.hold(true);
    this.element.setPointerCapture(event.pointerId);
  }

  private move(event: PointerEvent): void {
    const { press } = this;
    const { scene } = stage;
    if (!press || !scene || event.pointerId !== press.pointer) return;
    if (!press.moved) {
      if (Math.hypot(event.clientX - press.x, event.clientY - press.y) < CLICK_PX) return;
      press.moved = true;
      hover(null);
      if (press.take) {
        this.element.style.cursor = "grabbing";
        press.grip = press.take(scene);
      }
    }
    press.grip?.follow(this.probe(event, 0), scene);
  }

  private up(event: PointerEvent): void {
    const { press } = this;
    if (!press || event.pointerId !== press.pointer) return;
    if (!press.moved) this.click(press.target);
    press.grip?.end(false);
    this.release();
  }

  private escape(event: KeyboardEvent): void {
    if (event.key !== "Escape" || !this.press?.take) return;
    event.stopPropagation();
    this.cancel();
  }

  private cancel(): void {
    this.press?.grip?.end(true);
    this.release();
  }

  private release(): void {
    if (this.press?.moved) usePage.setState({ dropTarget: null });
    this.press = null;
    this.element.style.cursor = "";
    stage.rig.hold(false);
  }

  private click(target: Target | null): void {
    const picture = stage.scene?.picture;
    if (usePage.getState().draft) {
      if (target?.kind === "node") extendDraft(target.node);
    } else if (target?.kind === "service" && picture) {
      const { host, status, wiring } = picture;
      const { service } = target;
      const pinnedHere = (node: number, other: number): boolean =>
        node === host[service] &&
        status[other] !== Status.absent &&
        !isUnpinned(wiring.role[other]) &&
        wiring.circuit[other] !== wiring.circuit[service];
      const circuit = wiring.circuit[service];
      const { selected } = usePage.getState();
      if (!isUnpinned(wiring.role[service])) {
        // A node that several circuits are pinned to opens as a node, which lists them.
        select(host.some(pinnedHere) ? { kind: "node", node: host[service] } : { kind: "circuit", circuit });
      } else if (circuit < 0) select({ kind: "node", node: host[service] });
      else
        select({
          kind: "circuit",
          circuit,
          operator: selected?.kind === "circuit" && selected.operator === service ? undefined : service,
        });
    } else select(target);
  }
}
