import "@fontsource-variable/inter";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/stage.css";
import "./styles/details.css";
import "./styles/files.css";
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
