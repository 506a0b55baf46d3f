import "@fontsource-variable/inter";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/stage.css";
import { createRoot } from "react-dom/client";
import { openDefaultScene } from "../store/actions.ts";
import { App } from "./App.tsx";
import { exposeProbe } from "./probe.ts";

void openDefaultScene();
exposeProbe();
const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);
