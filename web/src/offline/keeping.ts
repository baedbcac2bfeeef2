// Keeps the game in this browser, and decides when a newer version takes over.
import { routeHere } from "../shared/addresses";
import { sleep } from "../shared/sleep";
import { Store } from "../shared/store";
import { outdated } from "./builds";
import { download, NotKept, offered, type Problem } from "./download";
import { eraseDurable } from "./durable";
import { canRunEngine } from "./engineSupport";
import { isLocalPath } from "./ids";
import { build, choice, engineOffered, playsLocally, root, serverless } from "./mode";
import { canKeep, claimTabs, isServed, stopServing } from "./serving";
import { forgetSnapshot } from "./snapshots";
import { Versions } from "./versions";

export interface Keeping {
  /** It is "off" until the player of a served site opts in, and "ready" once the game opens with no network. */
  state: "unavailable" | "off" | "fetching" | "ready" | "failed";
  /** How much of the download has come, from 0 to 1. */
  progress: number;
  /** Why the last download failed, whether it was the first or a newer version's. */
  problem: Problem | "";
  update: "none" | "fetching" | "ready";
}

const RECHECK_MS = 3_600_000;
const OUTDATED_RETRY_MS = 15_000;
const START_PATIENCE_MS = 2000;
const NAME = `coinche ${root} versions`;
const OFF: Keeping = { state: "off", progress: 0, problem: "", update: "none" };

const possible = canKeep() && (serverless || engineOffered) && canRunEngine();
export const keeping = new Store<Keeping>({ ...OFF, state: possible ? "off" : "unavailable" });

const versions = new Versions(root);
let otherTabs: BroadcastChannel | undefined;
let matchUnderWay: () => Promise<boolean>;
let refreshing: Promise<void> | undefined;
let refreshedAt = 0;
let stop = new AbortController();

/** Call it before anything is drawn. It never waits for the network, but it may reload into a newer version. */
export async function startKeeping(hasUnfinishedMatch: () => Promise<boolean>): Promise<void> {
  matchUnderWay = hasUnfinishedMatch;
  // The operator has forbidden it since the player opted in.
  if (!possible && choice.get().optedIn) choice.update({ optedIn: false });
  // A service worker is also left behind when the player's data is erased, and their choice with it.
  if (canKeep() && !playsLocally() && isServed()) discard().catch(() => {});
  if (!possible) return;
  choice.subscribe(follow);
  outdated.subscribe(() => outdated.get() && fetchAgain());
  addEventListener("online", fetchAgain);
  addEventListener("pageshow", (event) => event.persisted && catchUp());
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
  if (!playsLocally()) return;
  await Promise.race([look().then(updateIfIdle).catch(fail), sleep(START_PATIENCE_MS)]);
  follow();
}

export function optIn(): Promise<void> {
  choice.update({ optedIn: true });
  return fetchAgain();
}

/** Frees the space that the game's files take. Matches and sheets are stored elsewhere, and stay. */
export async function optOut(): Promise<void> {
  choice.update({ optedIn: false });
  await discard();
}

/** Fetches whatever the site offers that is not kept yet. A failure shows in `keeping`. */
export function fetchAgain(): Promise<void> {
  if (!possible || !playsLocally()) return Promise.resolve();
  // A download that was given up a moment ago must end before the next can begin.
  if (refreshing && stop.signal.aborted) return refreshing.then(fetchAgain);
  refreshing ??= refresh()
    .catch(fail)
    .finally(() => {
      [refreshing, refreshedAt] = [undefined, Date.now()];
      if (outdated.get() && keeping.get().problem) setTimeout(fetchAgain, OUTDATED_RETRY_MS);
    });
  return refreshing;
}

/** Resolves once the engine that goes with this page can be loaded without being downloaded a second time. */
export async function engineKept(): Promise<void> {
  if (serverless && !possible) return;
  await look().catch(fail);
  if (keeping.get().state !== "ready") await fetchAgain();
  const { state, problem } = keeping.get();
  // A static site's folder holds one version only, so its engine is also safe to load straight from the network.
  const unkeepable = serverless && (problem === "full" || problem === "refused");
  if (state !== "ready" && !unkeepable) throw new NotKept(problem || "refused");
}

/** Moves every tab to the newest version now. With none, a page that the server refuses gives up its kept copy. */
export async function applyUpdate(): Promise<void> {
  const newest = (await versions.whole()).pop();
  if (newest === build && !outdated.get()) return;
  await takeOver(newest === build ? undefined : newest);
  await reload();
}

/** Whether this page is a table or a sheet of this browser's own, which has no need of the server. */
export function atLocalPage(): boolean {
  return isLocalPath(routeHere());
}

async function takeOver(newer: string | undefined): Promise<void> {
  await versions.keepOnly(newer);
  otherTabs?.postMessage("changed");
}

/** It never resolves, so that nothing more is done by the old page. */
function reload(): Promise<never> {
  location.reload();
  return new Promise(() => {});
}

/** Brings `keeping` up to date with the caches, and leaves this page if its version has gone. */
async function look(): Promise<void> {
  const whole = await versions.whole();
  if (!playsLocally()) return;
  if (whole[0] === build && isServed()) {
    keeping.update({ state: "ready", progress: 1, ...(whole.length > 1 && { update: "ready" }) });
  } else if (isServed() && whole.length && !whole.includes(build)) {
    await reload();
  } else if (keeping.get().state === "ready") {
    // The server may have another engine by now, which this page must not be given.
    if (!serverless && !whole.length) await reload();
    keeping.update({ state: "fetching", progress: 0 });
  }
}

async function updateIfIdle(): Promise<void> {
  if (keeping.get().update === "ready" && (await claimTabs()) <= 1 && !(await matchUnderWay())) await applyUpdate();
}

async function refresh(): Promise<void> {
  const ready = keeping.get().state === "ready";
  keeping.update(ready ? { problem: "" } : { state: "fetching", problem: "" });
  stop = new AbortController();
  // Opting out removes the service worker under this lock. One that is removed as it starts never serves the page.
  await navigator.locks.request(NAME, { signal: stop.signal }, claimTabs);
  const offer = await offered(root);
  // One tab downloads, and the others then find that it is done.
  await navigator.locks.request(NAME, async () => {
    const whole = await versions.whole();
    // The site may have gone back to the version in use.
    if (whole.includes(offer.listing.build)) return versions.keepOnly(whole[0], offer.listing.build);
    if (!playsLocally()) return;
    if (ready) keeping.update({ update: "fetching" });
    const bring = () => download(versions, offer, stop, (progress) => keeping.update({ progress }));
    // The snapshot only makes a start quicker, and takes the room of several versions.
    await bring().catch((error) => (isFull(error) ? forgetSnapshot().then(bring) : Promise.reject(error)));
    otherTabs?.postMessage("changed");
  });
  if (!playsLocally()) return;
  keeping.update({ update: "none" });
  // Only a forced reload brings a page that is newer than the version in use, and the player has thereby asked for it.
  if ((await versions.whole()).indexOf(build) > 0) await takeOver(build);
  await look();
  if (!serverless) outdated.set(offer.listing.build !== build);
  if (outdated.get() && !atLocalPage()) await updateIfIdle();
}

function isFull(error: unknown): boolean {
  return error instanceof DOMException && error.name === "QuotaExceededError";
}

function fail(error: unknown): void {
  if (!playsLocally()) return;
  const problem = error instanceof NotKept ? error.problem : isFull(error) ? "full" : "refused";
  const { state, update } = keeping.get();
  if (state === "ready") keeping.update({ problem, update: update === "ready" ? update : "none" });
  else keeping.update({ problem, state: serverless && problem === "refused" ? "unavailable" : "failed" });
}

/** Starts or stops as the player has chosen, in this tab or another. */
function follow(): void {
  if (playsLocally()) {
    otherTabs ??= Object.assign(new BroadcastChannel(NAME), { onmessage: catchUp });
    fetchAgain();
  } else {
    stop.abort();
    keeping.set(OFF);
  }
}

/** A tab that was asleep may have missed a change of version. */
async function catchUp(): Promise<void> {
  if (!playsLocally()) return;
  await look().catch(fail);
  if (keeping.get().state !== "ready" || Date.now() > refreshedAt + RECHECK_MS) await fetchAgain();
}

async function discard(): Promise<void> {
  await navigator.locks.request(NAME, async () => {
    // The player may have opted in again while this waited for the lock.
    if (playsLocally()) return;
    await versions.keepOnly();
    await Promise.all([stopServing(), forgetSnapshot(), eraseDurable().catch(() => {})]);
  });
}
