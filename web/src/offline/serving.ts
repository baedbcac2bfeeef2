// The page's dealings with the service worker.
import { sleep } from "../shared/sleep";
import { NotKept } from "./download";
import { root } from "./mode";

const SCRIPT = `${root}service-worker.js`;
const CLAIM_PATIENCE_MS = 30_000;

/** Browsers have none of these over plain HTTP, and some have none in a private window. */
export function canKeep(): boolean {
  return Boolean(navigator.serviceWorker && globalThis.caches && navigator.locks);
}

/** Whether our own service worker serves this page. That of a site at a shorter path may do so at first. */
export function isServed(): boolean {
  return navigator.serviceWorker.controller?.scriptURL === location.origin + SCRIPT;
}

async function registered(): Promise<ServiceWorkerRegistration | undefined> {
  const found = await navigator.serviceWorker.getRegistration(root);
  return found?.scope === location.origin + root ? found : undefined;
}

function once(target: EventTarget, type: string): Promise<unknown> {
  return new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
}

async function activeWorker(): Promise<ServiceWorker> {
  // Registering again would wait for the browser's own check for a new script, which a bad network can hang.
  const active = (await registered())?.active;
  if (active) return active;
  const registration = await navigator.serviceWorker.register(SCRIPT).catch((error) => {
    throw new NotKept(error instanceof TypeError ? "network" : "refused");
  });
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (worker?.state !== "activated") {
    if (!worker || worker.state === "redundant") throw new NotKept("network");
    await once(worker, "statechange");
  }
  return worker;
}

/** Has the service worker serve this page from now on, and returns how many of the site's tabs are open. */
export function claimTabs(): Promise<number> {
  // A page hears nothing of a script that never arrives, or of a worker that is removed before it answers.
  const silence = sleep(CLAIM_PATIENCE_MS).then(() => Promise.reject(new NotKept("network")));
  return Promise.race([claim(), silence]);
}

async function claim(): Promise<number> {
  const { port1, port2 } = new MessageChannel();
  const worker = await activeWorker();
  const tabs = await new Promise<number>((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    worker.postMessage("claim", [port2]);
  });
  while (!isServed()) await once(navigator.serviceWorker, "controllerchange");
  return tabs;
}

export async function stopServing(): Promise<void> {
  await (await registered())?.unregister();
}
