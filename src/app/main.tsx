import "@fontsource-variable/inter";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/stage.css";
import "./styles/details.css";
import "./styles/files.css";
import { createRoot } from "react-dom/client";
import { App } from "./App.tsx";
import { keeper } from "./files/keeper.ts";
import { exposeProbe } from "./probe.ts";

void keeper.start();
exposeProbe();
const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);
