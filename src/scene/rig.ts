import CameraControls from "camera-controls";
import {
  Box3,
  Matrix4,
  PerspectiveCamera,
  Quaternion,
  Raycaster,
  Sphere,
  Spherical,
  Vector2,
  Vector3,
  Vector4,
} from "three";
import { type Camera, FIELD_OF_VIEW, type Size } from "../figures/camera.ts";

CameraControls.install({
  THREE: { Box3, Matrix4, Quaternion, Raycaster, Sphere, Spherical, Vector2, Vector3, Vector4 },
});

const { ACTION } = CameraControls;

/** The one camera that every pane shares, and the hand that moves it. */
export class Rig {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  readonly controls = new CameraControls(this.camera);
  /** Until the user moves it, the camera keeps the scene fitted. */
  follows = true;

  constructor() {
    this.controls.azimuthRotateSpeed = this.controls.polarRotateSpeed = 0.6;
    this.controls.addEventListener("control", () => {
      this.follows = false;
    });
  }

  get view(): Camera {
    const { theta, phi, radius } = this.controls.getSpherical(new Spherical(), false);
    return {
      target: this.controls.getTarget(new Vector3(), false).toArray(),
      azimuth: theta,
      polar: phi,
      distance: radius,
    };
  }

  moveTo({ target, azimuth, polar, distance }: Camera, smoothly: boolean): void {
    this.controls.normalizeRotations();
    void this.controls.moveTo(...target, smoothly);
    void this.controls.rotateTo(azimuth, polar, smoothly);
    void this.controls.dollyTo(distance, smoothly);
  }

  /** Moves the camera as a hand would, so that it stops following the scene. */
  steer(move: (controls: CameraControls) => unknown): void {
    move(this.controls);
    this.controls.dispatchEvent({ type: "control" });
  }

  /** Stops the camera where it is, and keeps the pointer and the wheel from moving it. */
  hold(held: boolean): void {
    if (held) this.moveTo(this.view, false);
    this.controls.enabled = !held;
  }

  configure(pane: Size, panes: number, radius: number, flat: boolean, calm: boolean): void {
    const { camera, controls } = this;
    controls.smoothTime = calm ? 0 : 0.16;
    controls.draggingSmoothTime = calm ? 0 : 0.05;
    camera.aspect = pane.width / pane.height;
    camera.near = radius / 500;
    camera.far = radius * 200;
    camera.updateProjectionMatrix();
    controls.minDistance = radius / 20;
    controls.maxDistance = radius * 40;
    // From below, columns would hang from the ground.
    controls.maxPolarAngle = Math.PI / 2 - 0.02;
    controls.dollyToCursor = panes === 1;
    controls.mouseButtons.left = flat ? ACTION.TRUCK : ACTION.ROTATE;
    controls.touches.one = flat ? ACTION.TOUCH_TRUCK : ACTION.TOUCH_ROTATE;
  }
}
