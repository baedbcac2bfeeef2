import { buildQuery } from "../offline/builds";
import { Failure, request } from "../shared/api";
import { Store } from "../shared/store";
import type { Params, ScoreboardLine, View } from "../shared/types";
import type { ActionRequest, Link, Listener, Status } from "./link";

const RETRY_WAITS_MS = [200, 500, 1000, 2000, 3000];
const POLL_MS = 3000;
const LOOK_MS = 800;
/**
 * How long a socket may be silent before it is taken for dead. The server sends something every four seconds, and every
 * two while an action is waiting for its answer. So a slow server is not given more to do.
 */
const PATIENCE_MS = { opening: 10_000, idle: 7000, acting: 3000, behind: 1000 };

interface Patch {
  changed: Partial<View>;
  /** The fields of `page` that differ, unless `changed` has the whole of it. */
  page?: Partial<View["page"]>;
  line?: ScoreboardLine;
}

type Answer = { key: string } & (
  | { version: number }
  | { status: number; message: string; reason: string; params: Params }
);
type Message = View | Patch | Answer | { heartbeat: number };

/** Keeps a socket open to a table under one token, through sleep, lost networks and restarts of the server. */
export class Connection implements Link {
  readonly status = new Store<Status>("connecting");
  private socket: WebSocket | null = null;
  private token: string | null = null;
  /** What this socket's messages add up to. A view that came by HTTP must never be patched. */
  private view: View | null = null;
  /** The version that this socket's latest heartbeat told of. */
  private announced = 0;
  private unanswered = new Map<string, { resolve: (view: View) => void; reject: (failure: Failure) => void }>();
  private failures = 0;
  private retryTimer: number | undefined;
  private silenceTimer: number | undefined;
  private pollTimer: number | undefined;
  private lookTimer: number | undefined;

  constructor(
    private id: string,
    private listener: Listener,
  ) {
    // After the device sleeps or changes network, a dead socket can still look open, so these events replace it.
    addEventListener("online", () => this.open());
    addEventListener("offline", () => this.reconnectLater());
    addEventListener("pageshow", (event) => event.persisted && this.open());
    addEventListener("pagehide", () => this.close());
    document.addEventListener("visibilitychange", () => document.hidden || this.open());
  }

  open(token = this.token): void {
    this.close();
    this.token = token;
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/tables/${this.id}/live${buildQuery()}`);
    this.socket = socket;
    socket.onopen = () => socket.send(JSON.stringify({ token, patches: true, coinche_page: true }));
    socket.onmessage = ({ data }) => this.hear(JSON.parse(data));
    // The server closes a socket with 4000 plus the HTTP status of its refusal.
    socket.onclose = ({ code }) => this.handleEnd(code - 4000);
    // Some proxies neither pass a socket nor refuse it.
    this.pollTimer = setInterval(() => {
      this.reportLoss();
      this.poll();
    }, POLL_MS);
    this.awaitMessage();
  }

  act(action: ActionRequest): Promise<View> | undefined {
    const { socket, view } = this;
    if (!socket || !view) return;
    return new Promise((resolve, reject) => {
      this.unanswered.set(action.key, { resolve, reject });
      socket.send(JSON.stringify(action));
      this.awaitMessage();
    });
  }

  private hear(message: Message): void {
    const before = this.view;
    if ("id" in message) this.view = message;
    else if ("heartbeat" in message) this.announced = message.heartbeat;
    else if ("key" in message) this.settle(message);
    else if ("changed" in message && before)
      this.view = { ...before, page: { ...before.page, ...message.page }, ...message.changed };
    this.awaitMessage();
    if (!this.view || this.view === before) return;
    this.failures = 0;
    clearInterval(this.pollTimer);
    if (this.status.get() !== "live") this.status.set("live");
    this.listener.view(this.view, "line" in message ? message.line : undefined);
  }

  /** An action's patch comes before its answer, so the view is already the new one. */
  private settle(answer: Answer): void {
    const waiting = this.unanswered.get(answer.key);
    this.unanswered.delete(answer.key);
    if ("version" in answer) waiting?.resolve(this.view as View);
    else waiting?.reject(new Failure(answer.status, answer.message, answer.reason, answer.params));
  }

  /** A page cannot see a socket's pings, so only silence shows that one has died. */
  private awaitMessage(): void {
    clearTimeout(this.silenceTimer);
    this.silenceTimer = setTimeout(() => this.handleEnd(0), this.patience());
  }

  private patience(): number {
    if (!this.view) return PATIENCE_MS.opening;
    if (this.view.version < this.announced) return PATIENCE_MS.behind;
    return this.unanswered.size ? PATIENCE_MS.acting : PATIENCE_MS.idle;
  }

  private close(): void {
    clearTimeout(this.retryTimer);
    clearTimeout(this.silenceTimer);
    clearInterval(this.pollTimer);
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.socket = this.view = null;
    this.announced = 0;
    for (const { reject } of this.unanswered.values()) reject(new Failure(0));
    this.unanswered.clear();
  }

  private handleEnd(httpStatus: number): void {
    if (httpStatus !== 401 && httpStatus !== 404) {
      this.reconnectLater();
      this.poll();
      return;
    }
    this.close();
    if (httpStatus === 401) this.listener.tokenEnded();
    else this.status.set("missing");
  }

  private reconnectLater(): void {
    this.close();
    this.reportLoss();
    const wait = RETRY_WAITS_MS[Math.min(this.failures++, RETRY_WAITS_MS.length - 1)] as number;
    this.retryTimer = setTimeout(() => this.open(), wait * (1 + Math.random() / 2));
  }

  /** One dropped socket is replaced quietly, and nothing is said while HTTP still works. */
  private reportLoss(): void {
    if (this.failures > 0 && this.status.get() !== "polling") this.status.set("lost");
  }

  /** Fetching the view while there is no socket keeps the game playable behind a proxy that blocks them. */
  private async poll(): Promise<void> {
    const token = this.token;
    const got = await request<View>("GET", `/api/tables/${this.id}`, { token }).catch((failure: Failure) => failure);
    if (token !== this.token) return;
    if (!(got instanceof Failure)) {
      const back = this.status.get() === "lost";
      if (!this.view) this.status.set("polling");
      this.listener.view(got);
      if (back && !this.socket) this.open();
    } else if ([401, 404].includes(got.status)) {
      this.handleEnd(got.status);
    } else if (got.reason === "table_closed") {
      // A socket is refused with the same status behind a badly set proxy, so only this answer shows a closed table.
      this.close();
      this.status.set("closed");
    } else if (!this.view) {
      if (this.status.get() === "polling") this.status.set("lost");
      // A refusal with a reason comes from a server that is there and busy, which must not be hurried.
      if (!got.reason) this.lookAgain();
    }
  }

  /** Browsers hold back a socket that keeps failing, so HTTP is the first to find that the server is back. */
  private lookAgain(): void {
    clearTimeout(this.lookTimer);
    const look = () => this.status.get() === "lost" && !document.hidden && this.poll();
    this.lookTimer = setTimeout(look, LOOK_MS * (1 + Math.random() / 2));
  }
}
