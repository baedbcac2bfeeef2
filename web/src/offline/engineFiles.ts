/** Fetches the files that `coinche.offline.packing` writes. */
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

/** With a weak signal, a download may neither end nor fail. */
export const SILENCE_MS = 60_000;

async function each<Name extends string, T>(names: readonly Name[], get: (name: Name) => Promise<T>) {
  return Object.fromEntries(await Promise.all(names.map(async (name) => [name, await get(name)]))) as Record<Name, T>;
}

export class Download {
  private stop = new AbortController();
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** `again` passes over the browser's cache, which may hold what made the last try fail. */
  constructor(
    private folder: string,
    private again: boolean,
  ) {}

  async manifest(): Promise<Manifest> {
    return this.watched(async () => (await this.fetch("engine.json", "no-cache")).json());
  }

  async files(
    { parts }: Manifest,
    report: (loaded: number, total: number) => void,
    snapshot?: Snapshot,
  ): Promise<EngineFiles> {
    const total = Object.values(parts).reduce((sum, part) => sum + part.bytes, 0);
    let loaded = 0;
    const count = (bytes: number) => {
      this.heard();
      loaded = Math.min(total, loaded + bytes);
      report(loaded, total);
    };
    count(0);
    return this.watched(async () => {
      const get = async (name: Packed) => (await snapshot?.file(name)) ?? this.unpacked(parts[name], count);
      // The browser compiles this on other threads, while the rest is unpacked.
      const code = get("python");
      const python = code.then((bytes) => WebAssembly.compile(bytes));
      python.catch(() => {}); // Whoever starts Python hears of it.
      const [unpacked, scripts] = await Promise.all([
        each(PACKED, (name) => (name === "python" ? code : get(name))),
        each(SCRIPTS, (name) => this.script(parts[name], count)),
      ]);
      return { unpacked, scripts, python };
    });
  }

  /** Gzip's own checksum refuses a file that is cut short, damaged, or a hotel's login page. */
  private async unpacked(part: Part, count: (bytes: number) => void): Promise<ArrayBuffer> {
    const counter = new TransformStream({
      transform(chunk, next) {
        count(chunk.length);
        next.enqueue(chunk);
      },
    });
    const { body } = await this.fetch(part.name);
    return new Response(body?.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  }

  private async script(part: Part, count: (bytes: number) => void): Promise<unknown> {
    if (this.again) await (await this.fetch(part.name)).arrayBuffer();
    const module = await import(this.folder + part.name);
    count(part.bytes);
    return module;
  }

  private async fetch(name: string, cache: RequestCache = this.again ? "reload" : "default"): Promise<Response> {
    const response = await fetch(this.folder + name, { cache, signal: this.stop.signal });
    if (!response.ok) throw new Error(`${name} was answered with ${response.status}`);
    return response;
  }

  private heard(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.stop.abort(), SILENCE_MS);
  }

  private async watched<T>(work: () => Promise<T>): Promise<T> {
    this.heard();
    const silence = new Promise<never>((_, reject) => {
      this.stop.signal.onabort = () => reject(new Error("The download has stalled"));
    });
    return Promise.race([work(), silence]).finally(() => clearTimeout(this.timer));
  }
}
