// The little of a browser that the pages' logic uses, with a fake clock, and a network that a test can break.
import { beforeEach, vi } from "vitest";
import type { Setup, View } from "../../src/shared/types";
import { call, reachServer } from "./server";

// A reload keeps what is mocked. The texts never change, and are dozens of files to import again for every test.
vi.mock("../../src/i18n/en", (original) => original());
vi.mock("../../src/i18n/fa", (original) => original());
vi.mock("../../src/i18n/fr", (original) => original());

export interface Sent {
  method: string;
  path: string;
  token: string | undefined;
  key: string | null;
  body: Record<string, unknown>;
  at: number;
  /** Passes the request on to the real server. */
  deliver: () => Promise<Answer>;
}

export interface Answer {
  status: number;
  text: string;
}

/** What becomes of a request. To fail it, the function throws. */
export type Route = (request: Sent) => Answer | Promise<Answer>;

export const online: Route = (request) => request.deliver();
export const offline: Route = () => Promise.reject(new TypeError("Failed to fetch"));
export const losingAnswers: Route = (request) => request.deliver().then(() => offline(request));
export const silent: Route = () => new Promise(() => {});

export function answer(body: unknown, status = 200): Answer {
  return { status, text: JSON.stringify(body) };
}

/** The server gets the request at once, and its answer takes this long to come back. */
export function slowBy(ms: number): Route {
  return async (request) => {
    const late = await request.deliver();
    await new Promise((resolve) => setTimeout(resolve, ms));
    return late;
  };
}

/** The first requests each take one of these routes, and the rest get through. */
export function inTurn(...routes: Route[]): Route {
  return (request) => (routes.shift() ?? online)(request);
}

export const network = { reads: online, writes: online, sent: [] as Sent[], sockets: [] as Socket[] };

export function writesSent(): Sent[] {
  return network.sent.filter(({ method }) => method !== "GET");
}

export function lastSocket(): Socket {
  return network.sockets.at(-1) as Socket;
}

const HEARTBEAT_MS = 4000;

/**
 * A WebSocket whose other end is the test. An action sent on it takes the route of any other write, with the method
 * SOCKET, and is answered as the server's socket would answer it.
 */
class Socket {
  onopen?: () => void;
  onmessage?: (event: { data: string }) => void;
  onclose?: (event: { code: number }) => void;
  readonly said: unknown[] = [];
  readonly at = Date.now();
  closed = false;
  private view: Partial<View> = {};
  private heart: number | undefined;

  constructor(readonly url: string) {
    network.sockets.push(this);
  }

  send(text: string): void {
    this.said.push(JSON.parse(text));
    if (this.said.length > 1) this.carry(text);
  }

  private async carry(body: string): Promise<void> {
    const [{ token }, { key }] = [this.said[0] as { token: string }, JSON.parse(body)];
    const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json", "Coinche-Page": "1" };
    const path = new URL(this.url).pathname.replace(/live$/, "actions");
    try {
      const answer = await fakeFetch(path, { method: "POST", headers, body }, "SOCKET");
      const sent = await answer.json();
      if (answer.ok && sent.version > (this.view.version ?? 0)) this.patch(sent);
      this.tell(answer.ok ? { key, version: sent.version } : { key, status: answer.status, ...sent });
    } catch {
      this.end(1006);
    }
  }

  close(): void {
    this.end(1005);
  }

  accept(): this {
    this.onopen?.();
    return this;
  }

  push(view: object): void {
    this.view = { id: "t1", ...view };
    this.tell(this.view);
  }

  patch(changed: object, page?: object): void {
    this.view = { ...this.view, ...changed };
    this.tell({ version: this.view.version, changed, page });
  }

  /** Sends any message. Heartbeats follow it. */
  tell(message: object): void {
    this.fallSilent();
    if (!this.closed) this.heart = setTimeout(() => this.tell({ heartbeat: this.view.version }), HEARTBEAT_MS);
    this.onmessage?.({ data: JSON.stringify(message) });
  }

  fallSilent(): void {
    clearTimeout(this.heart);
  }

  end(code: number): void {
    this.fallSilent();
    this.closed = true;
    this.onclose?.({ code });
  }
}

export const storage = new Map<string, string>();
const withServer = new Set<Promise<Answer>>();
const setup = await call<Setup>("GET", "/page/setup");

function fakeFetch(path: string, init: RequestInit, way?: "SOCKET") {
  const { method = "GET", headers, body, signal } = init;
  const page = document;
  const deliver = () => {
    const delivery = reachServer(path, { method, headers, body })
      .then(async (real) => ({ status: real.status, text: await real.text() }))
      .finally(() => withServer.delete(delivery));
    withServer.add(delivery);
    return delivery;
  };
  const token = new Headers(headers).get("Authorization")?.replace("Bearer ", "");
  const key = new Headers(headers).get("Coinche-Key");
  const request = {
    method: way ?? method,
    path,
    token,
    key,
    body: JSON.parse(String(body ?? "{}")),
    at: Date.now(),
    deliver,
  };
  network.sent.push(request);
  return new Promise<Pick<Response, "ok" | "status" | "json" | "arrayBuffer">>((resolve, reject) => {
    signal?.addEventListener("abort", reject);
    // A page that has been reloaded never hears the outcome.
    Promise.resolve((method === "GET" ? network.reads : network.writes)(request)).then(
      ({ status, text }) => {
        const [json, arrayBuffer] = [async () => JSON.parse(text), async () => new TextEncoder().encode(text).buffer];
        if (page === document) resolve({ ok: status === 200, status, json, arrayBuffer });
      },
      (error) => page === document && reject(error),
    );
  });
}

/** Loads or reloads the page. Storage survives, but timers, listeners and modules do not, so import them afresh. */
export async function loadPage(address = "http://coinche.test/"): Promise<void> {
  const [window, location] = [new EventTarget(), new URL(address)];
  const globals = {
    addEventListener: window.addEventListener.bind(window),
    removeEventListener: window.removeEventListener.bind(window),
    dispatchEvent: window.dispatchEvent.bind(window),
    document: Object.assign(new EventTarget(), { hidden: false }),
    location,
    history: {
      replaceState: (_: null, __: string, to: string) => Object.assign(location, { href: new URL(to, location) }),
    },
    navigator: { languages: ["en"] },
    localStorage: {
      getItem: (key: string) => storage.get(key) ?? null,
      setItem: (key: string, text: string) => storage.set(key, text),
      removeItem: (key: string) => storage.delete(key),
    },
    WebSocket: Socket,
    fetch: async () => Response.json(setup),
  };
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
  await Promise.allSettled(withServer);
  vi.resetModules();
  await (await import("../../src/shared/setup")).loadSetup();
  vi.stubGlobal("fetch", fakeFetch);
  vi.clearAllTimers();
}

export function fire(type: string, details: object = {}): void {
  dispatchEvent(Object.assign(new Event(type), details));
}

export function setHidden(hidden: boolean): void {
  Object.assign(document, { hidden }).dispatchEvent(new Event("visibilitychange"));
}

/** The texts of the toasts that this page shows from now on. */
export async function watchToasts(): Promise<string[]> {
  const { toasts } = await import("../../src/shared/Toasts");
  const texts: string[] = [];
  let lastId = 0;
  toasts.subscribe(() => {
    for (const { id, text } of toasts.get().filter((toast) => toast.id > lastId)) {
      texts.push(text.replace(/[\u2068\u2069]/g, ""));
      lastId = id;
    }
  });
  return texts;
}

/** Moves the clock on. It stands still while the real server is answering, so a busy machine changes nothing. */
export async function elapse(ms = 0): Promise<void> {
  const settle = async () => {
    do {
      await Promise.allSettled(withServer);
      await new Promise((resolve) => realSetTimeout(resolve));
    } while (withServer.size);
  };
  let over = false;
  setTimeout(() => {
    over = true;
  }, ms);
  await settle();
  while (!over) {
    vi.advanceTimersToNextTimer();
    await settle();
  }
}

const realSetTimeout = setTimeout;

beforeEach(async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date"] });
  // Node's own version of this ignores the fake clock.
  vi.spyOn(AbortSignal, "timeout").mockImplementation((ms) => {
    const controller = new AbortController();
    setTimeout(() => controller.abort(), ms);
    return controller.signal;
  });
  // The waits between tries are drawn at random, and would make a count of requests differ from run to run.
  vi.spyOn(Math, "random").mockReturnValue(0.5);
  storage.clear();
  Object.assign(network, { reads: online, writes: online, sent: [], sockets: [] });
  await loadPage();
  return () => vi.useRealTimers();
});
