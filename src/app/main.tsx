import "@fontsource-variable/inter";
// In this order, since later rules override earlier ones.
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/dialogs.css";
import "./styles/layout.css";
import "./styles/bar.css";
import "./styles/panel.css";
import "./styles/metrics.css";
import "./styles/stage.css";
import "./styles/details.css";
import "./styles/files.css";
import "./hall/hall.css";
import "./hall/phone.css";
import { createRoot } from "react-dom/client";
import { isEmbedded, useHall } from "../store/hall.ts";
import { App } from "./App.tsx";
import { keeper } from "./files/keeper.ts";
import { followAddress, tellIgnored } from "./hall/address.ts";
import { yieldScrolling } from "./hall/host-scrolling.ts";
import { recall } from "./hall/preferences.ts";
import { followFullScreen } from "./hall/presenting.ts";
import { exposeProbe } from "./probe.ts";

const ignored = followAddress(location.search);
useHall.setState({ letterKeys: recall("letter-keys") !== "off" });
followFullScreen();
if (isEmbedded) yieldScrolling();
// Opening a scene clears any notice.
void keeper.start().then(() => tellIgnored(ignored));
exposeProbe();
const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);
