import "./tree.css";
import { Send } from "lucide-react";
import { type ReactElement, useRef, useState } from "react";
import {
  APPLICATION_NAMES,
  APPLICATIONS,
  type ApplicationName,
} from "../../core/dissemination/applications/catalogue.ts";
import { PARAMETERS } from "../../core/parameters.ts";
import { setPlaying } from "../../store/actions.ts";
import { bridge } from "../../store/bridge.ts";
import { usePage } from "../../store/store.ts";
import { NumberField } from "../controls/NumberField.tsx";
import { DeliveryReport } from "./DeliveryReport.tsx";
import { PhraseForm } from "./PhraseForm.tsx";

const CLIENTS = { ...PARAMETERS.clients, help: "Replaces them all with random ones." };

/** It needs time to travel, so a paused run plays. */
function publish(message?: string): void {
  bridge.send({ type: "tree-publish", message });
  setPlaying(true);
}

export default function AudienceSection(): ReactElement | null {
  const tree = usePage((page) => page.readout?.tree);
  const [typing, setTyping] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  if (!tree) return null;
  const { application, clients } = tree;
  const draw = (application: ApplicationName, count: number): void =>
    bridge.send({ type: "tree-audience", application, count });
  return (
    <section className="tree" aria-label="Audience">
      <div className="row">
        <h2>Audience</h2>
        <select
          aria-label="Application"
          title={APPLICATIONS[application].help}
          value={application}
          onChange={({ target }) => draw(target.value as ApplicationName, clients)}
        >
          {APPLICATION_NAMES.map((name) => (
            <option key={name} value={name} title={APPLICATIONS[name].help}>
              {APPLICATIONS[name].label}
            </option>
          ))}
        </select>
      </div>
      <div className="row">
        <button type="button" title="Sends a generated message that some client wants" onClick={() => publish()}>
          <Send aria-hidden /> Publish
        </button>
        <button ref={opener} type="button" className="link" aria-expanded={typing} onClick={() => setTyping(!typing)}>
          Type a message
        </button>
      </div>
      {typing && (
        <PhraseForm
          key={application}
          kind="messages"
          application={application}
          onSubmit={publish}
          onCancel={() => {
            opener.current?.focus();
            setTyping(false);
          }}
        />
      )}
      <DeliveryReport tree={tree} />
      <NumberField parameter={CLIENTS} value={clients} onChange={(count) => draw(application, count)} />
    </section>
  );
}
