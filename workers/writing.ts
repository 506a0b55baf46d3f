/* What turns a scene into text. It brings the schemas and writers with it, so the simulation loads it on first use. */

export { exportText } from "../src/formats/exports/export-text.ts";
export { encodeLink } from "../src/formats/link.ts";
export { writeScenario } from "../src/formats/scenario/write-scenario.ts";
