import "./video.css";
import { type ReactElement, type ReactNode, useId, useMemo, useState } from "react";
import { PARAMETERS } from "../../core/parameters.ts";
import { fixed } from "../../figures/numbers.ts";
import { FRAMES_PER_SECOND, SECONDS, type VideoSpec } from "../../figures/video/video-spec.ts";
import { stage } from "../../scene/stage.ts";
import { CheckField } from "../controls/CheckField.tsx";
import { NumberInput } from "../controls/NumberInput.tsx";
import { Segmented } from "../controls/Segmented.tsx";
import { presentView } from "../files/present-view.ts";
import { useTheme } from "../theme.ts";
import { sizeOf, useVideoSettings, type VideoSettings } from "./settings.ts";
import { useFormats } from "./use-formats.ts";
import { useRecorder } from "./use-recorder.ts";
import { useRecording } from "./use-recording.ts";
import { useStill } from "./use-still.ts";
import { VideoPreview } from "./VideoPreview.tsx";

const KINDS = [
  { value: "relaxation", label: "Relaxation" },
  { value: "sweep", label: "Threshold sweep" },
] as const;
const ABOUT = {
  relaxation: "Operators leave their consumers, come to rest and take their hosts.",
  sweep: "Load_max falls from no limit, and the peaks spill on to other nodes.",
};
const PANES = [
  { value: "space", label: "Space" },
  { value: "both", label: "Both" },
  { value: "load", label: "Load" },
] as const;
const THEMES = [
  { value: false, label: "Light" },
  { value: true, label: "Dark" },
];
const HEIGHTS = [
  { value: 720, label: "720p" },
  { value: 1080, label: "1080p" },
] as const;
const LENGTH = { ...SECONDS, label: "Length", integer: true };
const LAST_LIMIT = { ...PARAMETERS.loadMax, label: "Down to" };

function set(changes: Partial<VideoSettings>): void {
  useVideoSettings.setState(changes);
}

function Row({ label, id, children }: { label: string; id?: string; children: ReactNode }): ReactElement {
  return (
    <div className="row">
      {id ? <label htmlFor={id}>{label}</label> : <span>{label}</span>}
      <div className="cluster">{children}</div>
    </div>
  );
}

export function VideoTab(): ReactElement {
  const settings = useVideoSettings();
  const { kind, unfold, loadMax, seconds, height } = settings;
  const [onScreen] = useState(() => ({ ...presentView(), cameraAspect: stage.pane.width / stage.pane.height }));
  const pageIsDark = useTheme().dark;
  const dark = settings.dark ?? pageIsDark;
  // A sweep happens on the load map, so that is what it shows.
  const panes = settings.panes ?? (kind === "sweep" && onScreen.panes === "space" ? "load" : onScreen.panes);
  const spec = useMemo(
    (): VideoSpec => ({
      story: kind === "sweep" ? { kind, loadMax } : { kind, unfold },
      look: { ...onScreen, panes, dark },
      seconds,
    }),
    [kind, loadMax, unfold, onScreen, panes, dark, seconds],
  );

  const [share, setShare] = useState(0.4);
  const recorder = useRecorder();
  const preview = useStill(recorder, spec, share, height);
  const { offered, whyNot } = useFormats(recorder, height);
  const format = (offered.find(({ value }) => value === settings.format) ?? offered.at(0))?.value;
  const { progress, outcome, start, cancel } = useRecording();
  const recording = progress !== null;
  const frames = seconds * FRAMES_PER_SECOND;
  const id = useId();

  return (
    <div className="video">
      <VideoPreview preview={preview} seconds={seconds} share={share} onShare={setShare} />
      <div className="video-side">
        <fieldset disabled={recording} aria-label="Video settings">
          <Segmented label="Record" value={kind} options={KINDS} onChange={(kind) => set({ kind })} />
          <p className="help">{ABOUT[kind]}</p>
          {kind === "relaxation" ? (
            <CheckField label="Unfold latency space first" checked={unfold} onChange={(unfold) => set({ unfold })} />
          ) : (
            <Row label={LAST_LIMIT.label} id={`${id}-limit`}>
              <NumberInput
                id={`${id}-limit`}
                parameter={LAST_LIMIT}
                value={loadMax}
                placeholder={preview.stale ? "" : fixed(preview.still?.loadMax)}
                onChange={(loadMax) => set({ loadMax })}
                onClear={() => set({ loadMax: null })}
              />
              <span className="unit">{LAST_LIMIT.unit}</span>
            </Row>
          )}
          <Row label="Length" id={`${id}-length`}>
            <NumberInput
              id={`${id}-length`}
              parameter={LENGTH}
              value={seconds}
              onChange={(seconds) => set({ seconds })}
            />
            <span className="unit">seconds</span>
          </Row>
          <Row label="Panes">
            <Segmented label="Video panes" value={panes} options={PANES} onChange={(panes) => set({ panes })} />
          </Row>
          <Row label="Theme">
            <Segmented label="Theme" value={dark} options={THEMES} onChange={(dark) => set({ dark })} />
          </Row>
          <Row label="Size">
            <Segmented label="Size" value={height} options={HEIGHTS} onChange={(height) => set({ height })} />
          </Row>
          {format && (
            <Row label="Format">
              <Segmented label="Format" value={format} options={offered} onChange={(format) => set({ format })} />
            </Row>
          )}
          {whyNot && <p className={format ? "help" : "alarm"}>{whyNot}</p>}
        </fieldset>
        <div className="video-actions">
          <p role="status" className={outcome?.failed ? "alarm" : "help"}>
            {recording ? "Recording…" : (outcome?.text ?? `${fixed(frames)} frames, ${FRAMES_PER_SECOND} a second.`)}
          </p>
          {recording && <progress aria-label="Recording" value={progress || undefined} />}
          <button
            type="button"
            className={recording ? undefined : "primary"}
            disabled={!recording && (!format || (preview.problem !== null && !preview.stale))}
            onClick={() => (recording ? cancel() : format && start(spec, { format, ...sizeOf(height) }))}
          >
            {recording ? "Cancel" : "Record video"}
          </button>
        </div>
      </div>
    </div>
  );
}
