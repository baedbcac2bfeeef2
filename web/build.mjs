// Builds the pages into the Python package.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import oldest from "./build/browsers.json" with { type: "json" };
import { writeCourts } from "./build/courts.mjs";
import { icon } from "./build/icon.mjs";

const out = "../src/coinche/server/static";
rmSync(out, { recursive: true, force: true });
mkdirSync(out, { recursive: true });

const options = {
  outdir: out,
  bundle: true,
  minify: true,
  target: Object.entries(oldest).map(([browser, version]) => browser + version),
  logLevel: "warning",
};
await build({
  ...options,
  entryPoints: { app: "src/main.tsx", style: "src/style.css", worker: "src/offline/worker.ts" },
  format: "esm",
  loader: { ".woff2": "file" },
});
// Our oldest Firefox cannot run a module as a service worker.
await build({ ...options, entryPoints: { "service-worker": "src/offline/serviceWorker.ts" }, format: "iife" });
cpSync("public", out, { recursive: true });
writeCourts(`${out}/courts`);
for (const size of [180, 192, 512]) writeFileSync(`${out}/icon-${size}.png`, icon(size));

const licence = (name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`;
const bundled = ["preact", "@noble/hashes", "@fontsource-variable/vazirmatn", "workbox-routing"];
writeFileSync(`${out}/licences.txt`, bundled.map(licence).join("\n\n----\n\n"));
