import { afterEach, expect, test, vi } from "vitest";
import { Download, type Manifest, SILENCE_MS } from "../src/offline/engineFiles";
import { forgetSnapshot, keepSnapshot, keptSnapshot } from "../src/offline/snapshots";

const script = { name: "export{}", bytes: 1 };
const file = { name: "file", bytes: 1000 };
const parts = { loader: script, runtime: script, python: file, extension: file, library: file, game: file };

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test("a download that trickles goes on, and one that has stalled fails", async () => {
  vi.useFakeTimers();
  const bodies: ReadableStreamDefaultController[] = [];
  vi.stubGlobal("fetch", async () => new Response(new ReadableStream({ start: (body) => void bodies.push(body) })));
  let loaded = 0;
  const failed = vi.fn();
  new Download("data:text/javascript,", false)
    .files({ parts } as Manifest, (bytes) => {
      loaded = bytes;
    })
    .catch(failed);
  await vi.waitUntil(() => loaded === 2 && bodies.length === 4, { timeout: 30_000, interval: 1 });
  for (const byte of [0x1f, 0x8b, 8]) {
    const before = loaded;
    vi.advanceTimersByTime(SILENCE_MS * 0.4);
    bodies[0]?.enqueue(Uint8Array.of(byte));
    await vi.waitUntil(() => loaded > before, { timeout: 30_000, interval: 1 });
  }
  expect(failed).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(SILENCE_MS);
  expect(failed).toHaveBeenCalledWith(new Error("The download has stalled"));
});

test("refused storage counts as having no snapshot", async () => {
  const open = vi.fn(() => {
    throw new DOMException("Refused", "SecurityError");
  });
  vi.stubGlobal("indexedDB", { open });
  vi.stubGlobal("navigator", { userAgent: "a browser" });
  await keepSnapshot("a version", () => new Uint8Array(4), {});
  expect(await keptSnapshot("a version")).toBeUndefined();
  await forgetSnapshot();
  expect(open).toHaveBeenCalledTimes(3);
});
