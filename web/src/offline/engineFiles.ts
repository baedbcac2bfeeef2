/** Fetches the files that `coinche.offline.packing` writes. */
import { Meter } from "./Meter";
import type { Snapshot } from "./snapshots";

const PACKED = ["python", "extension", "library", "game"] as const;
const SCRIPTS = ["loader", "runtime"] as const;
type Packed = (typeof PACKED)[number];
type Script = (typeof SCRIPTS)[number];
type Part = { name: string; bytes: number };

export interface Manifest {
  version: string;
  parts: Record<Packed | Script, Part>;
  lock: object;
  extensionPath: string;
  modules: string[];
}

export interface EngineFiles {
  unpacked: Record<Packed, ArrayBuffer>;
  scripts: Record<Script, unknown>;
  python: Promise<WebAssembly.Module>;
}

export const SILENCE_MS = 60_000;

async function each<Name extends string, T>(names: readonly Name[], get: (name: Name) => Promise<T>) {
  return Object.fromEntries(await Promise.all(names.map(async (name) => [name, await get(name)]))) as Record<Name, T>;
}

export class Download {
  private stop = new AbortController();

  /** `again` passes over the browser's cache, which may hold what made the last try fail. */
  constructor(
    private folder: string,
    private again: boolean,
  ) {}

  async manifest(): Promise<Manifest> {
    return this.watched(new Meter(this.stop, SILENCE_MS), async () =>
      (await this.fetch("engine.json", "no-cache")).json(),
    );
  }

  async files(
    { parts }: Manifest,
    report: (loaded: number, total: number) => void,
    snapshot?: Snapshot,
  ): Promise<EngineFiles> {
    const total = Object.values(parts).reduce((sum, part) => sum + part.bytes, 0);
    const meter = new Meter(this.stop, SILENCE_MS, (loaded) => report(Math.min(loaded, total), total));
    report(0, total);
    return this.watched(meter, async () => {
      const get = async (name: Packed) => (await snapshot?.file(name)) ?? this.unpacked(parts[name], meter);
      // The browser compiles this on other threads, while the rest is unpacked.
      const code = get("python");
      const python = code.then((bytes) => WebAssembly.compile(bytes));
      python.catch(() => {}); // Whoever starts Python hears of it.
      const [unpacked, scripts] = await Promise.all([
        each(PACKED, (name) => (name === "python" ? code : get(name))),
        each(SCRIPTS, (name) => this.script(parts[name], meter)),
      ]);
      return { unpacked, scripts, python };
    });
  }

  /** Gzip's own checksum refuses a file that is cut short, damaged, or a hotel's login page. */
  private async unpacked(part: Part, meter: Meter): Promise<ArrayBuffer> {
    const body = meter.bodyOf(await this.fetch(part.name));
    return new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  }

  private async script(part: Part, meter: Meter): Promise<unknown> {
    if (this.again) await (await this.fetch(part.name)).arrayBuffer();
    const module = await import(this.folder + part.name);
    meter.count(part.bytes);
    return module;
  }

  private async fetch(name: string, cache: RequestCache = this.again ? "reload" : "default"): Promise<Response> {
    const response = await fetch(this.folder + name, { cache, signal: this.stop.signal });
    if (!response.ok) throw new Error(`${name} was answered with ${response.status}`);
    return response;
  }

  private async watched<T>(meter: Meter, work: () => Promise<T>): Promise<T> {
    const silence = new Promise<never>((_, reject) => {
      this.stop.signal.onabort = () => reject(new Error("The download has stalled"));
    });
    return Promise.race([work(), silence]).finally(() => meter.end());
  }
}
