import { Role } from "../../core/circuits/circuit.ts";
import { stage } from "../../scene/stage.ts";
import type { Hint } from "./hints.ts";

/** In client pixels: the ring round the target, and the corner of the card. */
export interface HintPlace {
  ring: { left: number; top: number; width: number; height: number };
  card: { left: number; top: number };
}

const RING_PX = 30;
const GAP_PX = 8;

function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

/** The highest producer that has room above it, since a card there covers the least of the scene. */
function producerIn(scene: DOMRect, headroom: number): DOMRect | undefined {
  const roles = stage.scene?.picture.wiring.role ?? [];
  const [highest] = [...roles.slice(0, 200)]
    .flatMap((role, service) => (role === Role.producer && window.tautline.locate("service", service)) || [])
    .filter(({ x, y }) => x > scene.left && x < scene.right && y > scene.top + headroom && y < scene.bottom)
    .sort((a, b) => a.y - b.y);
  return highest && new DOMRect(highest.x - RING_PX / 2, highest.y - RING_PX / 2, RING_PX, RING_PX);
}

function controlOf(name: Hint["name"]): DOMRect | undefined {
  const panel = document.querySelector(".panel")?.getBoundingClientRect();
  const box = document.querySelector(`[data-hint="${name}"]`)?.getBoundingClientRect();
  if (!panel || !box || box.top < panel.top || box.bottom > panel.bottom) return undefined;
  return new DOMRect(box.x - 3, box.y - 3, box.width + 6, box.height + 6);
}

/** The card keeps to the scene, clear of its target and of every control. Null while the target is out of sight. */
export function placeHint(name: Hint["name"], width: number, height: number): HintPlace | null {
  const scene = document.querySelector(".stage")?.getBoundingClientRect();
  if (!scene) return null;
  const tools = document.querySelector(".camera-tools")?.getBoundingClientRect().bottom ?? 0;
  const ceiling = Math.max(scene.top, tools) + GAP_PX;
  const target = name === "drag" ? producerIn(scene, ceiling - scene.top + height + RING_PX) : controlOf(name);
  if (!target) return null;
  const left = target.left + (target.width - width) / 2;
  const top = name === "drag" ? target.top - height - GAP_PX : target.top + (target.height - height) / 2;
  return {
    ring: { left: target.left, top: target.top, width: target.width, height: target.height },
    card: {
      left: clamp(left, scene.left + GAP_PX, scene.right - width - GAP_PX),
      top: clamp(top, ceiling, scene.bottom - height - GAP_PX),
    },
  };
}
