// Brings a version into its cache, with every file checked against its digest.
import { bytesToHex } from "@noble/hashes/utils.js";
import { Meter } from "./Meter";
import { LISTING, type Listing, type Versions } from "./versions";

export type Problem = "network" | "damaged" | "full" | "refused" | "no_engine";

export class NotKept extends Error {
  constructor(readonly problem: Problem) {
    super(problem);
  }
}

export interface Offered {
  listing: Listing;
  headers: Headers;
}

/** A server may have to get the engine first. */
const LISTING_PATIENCE_MS = 120_000;
const SILENCE_MS = 30_000;

/** The version that the site offers now. */
export async function offered(root: string): Promise<Offered> {
  const signal = AbortSignal.timeout(LISTING_PATIENCE_MS);
  const answer = await fetch(root + LISTING, { cache: "no-store", signal }).catch(unreachable);
  const body = await answer.json().catch(() => null);
  if (!answer.ok) throw new NotKept(body?.code === "unavailable" ? "no_engine" : "network");
  if (!(body?.build && body.page && body.files)) throw new NotKept("damaged");
  return { listing: body, headers: answer.headers };
}

/** What an earlier try fetched is not fetched again, and neither is what the version in use already has. */
export async function download(
  versions: Versions,
  { listing, headers }: Offered,
  stop: AbortController,
  onProgress: (share: number) => void,
): Promise<void> {
  const { build, files } = listing;
  const [inUse] = await versions.whole();
  await versions.keepOnly(inUse, build);
  const older = await filesByDigest(versions, inUse);
  const total = Object.values(files).reduce((sum, { bytes }) => sum + bytes, 0);
  const meter = new Meter(stop, SILENCE_MS, (loaded) => onProgress(Math.min(loaded / total, 1)));
  const outcomes = await Promise.allSettled(
    Object.entries(files).map(async ([path, { sha256, bytes }]) => {
      if (await versions.find(build, path)) return meter.count(bytes);
      const address = versions.root + path;
      const ask = (query: string, cache: RequestCache) =>
        fetch(address + query, { cache, signal: stop.signal }).catch(unreachable);
      // The page has already loaded some of the files, so the browser's own copy is tried first.
      const atHand = (await older.get(sha256)?.()) ?? (await ask("", "force-cache"));
      // A query takes the request past the service worker, and past any cache that holds another version's file.
      const afresh = () =>
        ask(`?${Date.now()}`, "no-store").then((answer) => (answer.status < 500 ? answer : unreachable()));
      const file = (await checked(atHand, sha256, meter)) ?? (await checked(await afresh(), sha256, meter));
      if (!file) throw new NotKept("damaged");
      await versions.put(build, path, file);
    }),
  );
  meter.end();
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  // The cache may have been emptied meanwhile, by the player or by another site of this origin.
  for (const path in files) if (!(await versions.find(build, path))) throw new NotKept("refused");
  await versions.put(build, LISTING, storable(JSON.stringify(listing), headers));
}

async function filesByDigest(versions: Versions, build: string | undefined) {
  const listed = build && (await versions.find(build, LISTING));
  const files = Object.entries(listed ? ((await listed.json()) as Listing).files : {});
  return new Map(files.map(([path, { sha256 }]) => [sha256, () => versions.find(build as string, path)]));
}

/** The file, if it is the right one. */
async function checked(answer: Response, sha256: string, meter: Meter): Promise<Response | null> {
  if (!answer.ok) return null;
  const body = await new Response(meter.bodyOf(answer)).arrayBuffer().catch(unreachable);
  if (bytesToHex(new Uint8Array(await crypto.subtle.digest("SHA-256", body))) === sha256) {
    return storable(body, answer.headers);
  }
  meter.count(-body.byteLength);
  return null;
}

/** The headers that told how the body travelled are no longer true of it. */
function storable(body: BodyInit, received: Headers): Response {
  const headers = new Headers(received);
  for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
  return new Response(body, { headers });
}

function unreachable(): never {
  throw new NotKept("network");
}
