import { X } from "lucide-react";
import type { ReactElement } from "react";
import { usePage } from "../../store/store.ts";
import { IconButton } from "../controls/IconButton.tsx";

export function NoticeCard(): ReactElement | null {
  const notice = usePage((page) => page.notice);
  if (!notice) return null;
  return (
    <div className="card notice" data-tone={notice.tone} role={notice.tone === "error" ? "alert" : "status"}>
      <div className="row">
        <h2>{notice.title}</h2>
        <IconButton icon={X} label="Dismiss" onClick={() => usePage.setState({ notice: null })} />
      </div>
      {notice.lines.map((line) => (
        <p key={line}>{line}</p>
      ))}
      {notice.text && (
        <input readOnly aria-label={notice.title} value={notice.text} onFocus={({ target }) => target.select()} />
      )}
      {notice.action && (
        <button type="button" className="primary" onClick={notice.action.run}>
          {notice.action.label}
        </button>
      )}
    </div>
  );
}
