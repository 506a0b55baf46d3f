#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import { main } from "./main.ts";

// `tautline run --json | head` closes the pipe early, which is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

/** A thread cannot load the source, so there is none unless this is the built command. */
function threadScript(): URL | undefined {
  return import.meta.url.endsWith(".js") ? new URL("thread.js", import.meta.url) : undefined;
}

process.exitCode = await main(process.argv.slice(2), {
  out: (text) => process.stdout.write(text),
  err: (text) => process.stderr.write(text),
  status: process.stderr.isTTY ? (text) => process.stderr.write(`\r\x1b[K${text}`) : undefined,
  appFolder: fileURLToPath(new URL("../app", import.meta.url)),
  threadScript: threadScript(),
});
