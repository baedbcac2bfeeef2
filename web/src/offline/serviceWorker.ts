// The service worker. It serves the version in use without waiting for the network, and leaves all else alone.
import { registerRoute } from "workbox-routing";
import { LISTING, type Listing, Versions } from "./versions";

// TypeScript's own types for a service worker cannot be used in one program with those for a page.
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; matchAll(options: { type: "window" }): Promise<unknown[]> };
  skipWaiting(): Promise<void>;
  addEventListener(
    type: string,
    hear: (event: MessageEvent & { waitUntil(work: Promise<unknown>): void }) => void,
  ): void;
};

const { scope } = self.registration;
const versions = new Versions(new URL(scope).pathname);

async function kept(path: string, navigating: boolean): Promise<Response | undefined> {
  const [build] = await versions.whole();
  if (!build) return;
  const listed = navigating && (await versions.find(build, LISTING));
  if (listed) {
    const { page, addresses }: Listing = await listed.json();
    // The listing came with the same protective headers as the page would have.
    const headers = new Headers(listed.headers);
    headers.set("Content-Type", "text/html; charset=utf-8");
    if (new RegExp(`^(?:${addresses})$`).test(path)) return new Response(page, { headers });
  }
  return path.startsWith("static/") ? versions.find(build, path) : undefined;
}

registerRoute(
  // A file is asked for with a query only while a version is being downloaded.
  ({ request, url }) => request.mode === "navigate" || (url.href.startsWith(`${scope}static/`) && !url.search),
  async ({ request, url }) => {
    const path = url.pathname.slice(versions.root.length);
    return (await kept(path, request.mode === "navigate").catch(() => undefined)) ?? fetch(request);
  },
);

// Which version is in use does not depend on this script, so a new copy of it need not wait.
self.addEventListener("install", () => self.skipWaiting());

// A page asks to be served from now on, and is told how many tabs are open.
self.addEventListener("message", (event) => {
  const tabs = self.clients.claim().then(() => self.clients.matchAll({ type: "window" }));
  event.waitUntil(tabs.then(({ length }) => event.ports[0]?.postMessage(length)));
});
