// Builds the real worker, with a stand-in that runs any Python that it is sent, and a page script to drive it.
import { build } from "esbuild";

await build({
  entryPoints: { worker: "src/offline/worker.ts", probe: "tests/support/probePage.ts" },
  outdir: process.argv[2],
  bundle: true,
  format: "esm",
  logLevel: "warning",
  plugins: [
    {
      name: "probe",
      setup: ({ onResolve, resolve }) =>
        onResolve({ filter: /^\.\/answering$/ }, ({ kind }) =>
          resolve("./probeAnswering.ts", { kind, resolveDir: import.meta.dirname }),
        ),
    },
  ],
});
