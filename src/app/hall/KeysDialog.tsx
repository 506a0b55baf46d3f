import "./keys.css";
import type { ReactElement } from "react";
import { useHall, useShown } from "../../store/hall.ts";
import { usePage } from "../../store/store.ts";
import { inTrees } from "../../store/workspace.ts";
import { SCENE_KEYS, TREE_KEYS } from "../access/scene-keys.ts";
import { CheckField } from "../controls/CheckField.tsx";
import { Dialog } from "../controls/Dialog.tsx";
import { SHORTCUTS } from "../keys.ts";
import { LESSON_KEYS } from "../lesson/lesson-keys.ts";
import { remember } from "./preferences.ts";

export function KeysDialog(): ReactElement {
  const shown = useShown();
  const letterKeys = useHall((hall) => hall.letterKeys);
  const trees = usePage(inTrees);
  const anywhere = SHORTCUTS.filter(({ part, ofCircuits }) => (!part || shown(part)) && !(trees && ofCircuits)).map(
    ({ label, does }) => [label, does],
  );
  return (
    <Dialog title="Keys" className="keys" onClose={() => useHall.setState({ listingKeys: false })}>
      <div className="key-lists">
        <KeyList title="Anywhere" rows={anywhere} />
        <div>
          <KeyList title="In a lesson" rows={LESSON_KEYS} />
          <KeyList title="In the scene" rows={trees ? TREE_KEYS : SCENE_KEYS} />
        </div>
      </div>
      <CheckField
        label="Single-character keys"
        help="Turn these off if speech input or a screen reader sets them off. The other keys keep working."
        checked={letterKeys}
        onChange={(letterKeys) => {
          useHall.setState({ letterKeys });
          remember("letter-keys", letterKeys ? "on" : "off");
        }}
      />
    </Dialog>
  );
}

function KeyList({ title, rows }: { title: string; rows: string[][] }): ReactElement | null {
  if (rows.length === 0) return null;
  return (
    <section>
      <h3>{title}</h3>
      <dl>
        {rows.map(([keys, does]) => (
          <div key={keys + does}>
            <dt>
              <kbd>{keys}</kbd>
            </dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
