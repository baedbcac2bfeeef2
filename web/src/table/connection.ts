import { Failure, request } from "../shared/api";
import { Store } from "../shared/store";
import type { View } from "../shared/types";
import type { Link, Listener, Status } from "./link";

const RETRY_WAITS_MS = [200, 500, 1000, 2000, 3000];
const CHECK_MS = 10_000;

/** Keeps a socket open to a table under one token, through sleep, lost networks and restarts of the server. */
export class Connection implements Link {
  readonly status = new Store<Status>("connecting");
  private socket: WebSocket | null = null;
  private token: string | null = null;
  private pushedVersion = 0;
  private failures = 0;
  private retryTimer: number | undefined;
  private checkTimer: number | undefined;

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
    this.pushedVersion = 0;
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/tables/${this.id}/live`);
    this.socket = socket;
    socket.onopen = () => socket.send(JSON.stringify({ token }));
    socket.onmessage = ({ data }) => {
      const view: View = JSON.parse(data);
      this.pushedVersion = view.version;
      this.failures = 0;
      if (this.status.get() !== "live") this.status.set("live");
      this.listener.view(view);
    };
    // The server closes a socket with 4000 plus the HTTP status of its refusal.
    socket.onclose = ({ code }) => this.handleEnd(code - 4000);
    this.checkTimer = setInterval(() => this.checkSocket(), CHECK_MS);
  }

  private close(): void {
    clearTimeout(this.retryTimer);
    clearInterval(this.checkTimer);
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.socket = null;
  }

  private handleEnd(httpStatus: number): void {
    if (httpStatus !== 401 && httpStatus !== 404) {
      this.reconnectLater();
      // Fetching the view at each failure keeps the game playable behind a proxy that blocks sockets.
      this.poll().catch(() => {});
      return;
    }
    this.close();
    if (httpStatus === 401) this.listener.tokenEnded();
    else this.status.set("missing");
  }

  private reconnectLater(): void {
    this.close();
    if (this.failures > 0) this.status.set("lost");
    const wait = RETRY_WAITS_MS[Math.min(this.failures++, RETRY_WAITS_MS.length - 1)] as number;
    this.retryTimer = setTimeout(() => this.open(), wait * (1 + Math.random() / 2));
  }

  private async poll(): Promise<View> {
    const token = this.token;
    try {
      const view = await request<View>("GET", `/api/tables/${this.id}`, { token });
      if (token === this.token) this.listener.view(view);
      return view;
    } catch (error) {
      const final = error instanceof Failure && [401, 404].includes(error.status);
      if (final && token === this.token) this.handleEnd(error.status);
      // A socket is refused with the same status behind a badly set proxy, so only this answer shows a closed table.
      if (error instanceof Failure && error.reason === "table_closed" && token === this.token) {
        this.close();
        this.status.set("closed");
      }
      throw error;
    }
  }

  /**
   * Replaces the socket if it has died silently. A page cannot see a socket's pings, so this fetches the view and
   * checks that the socket has brought that version within a second.
   */
  private async checkSocket(): Promise<void> {
    const socket = this.socket;
    const version = await this.poll().then(
      (view) => view.version,
      () => Number.POSITIVE_INFINITY,
    );
    setTimeout(() => socket === this.socket && this.pushedVersion < version && this.reconnectLater(), 1000);
  }
}
