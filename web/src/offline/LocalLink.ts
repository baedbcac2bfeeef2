import { Store } from "../shared/store";
import type { Link, Listener, Status } from "../table/link";
import { engine } from "./engine";
import { hearPython, tellPython } from "./local";
import type { FromPython } from "./messages";
import { playsLocally } from "./mode";
import { noteTrouble } from "./persistence";

const RETRY_MS = 3000;

/** Follows a table that is kept on this device. Its bots play only while the page is in view. */
export class LocalLink implements Link {
  readonly status = new Store<Status>("connecting");
  private retryTimer: number | undefined;

  constructor(
    private id: string,
    private listener: Listener,
  ) {
    hearPython(
      (message) => this.hear(message),
      (failure) => this.lose(failure.temporary),
    );
    addEventListener("pageshow", (event) => event.persisted && this.open());
    addEventListener("pagehide", () => this.close());
    document.addEventListener("visibilitychange", () => (document.hidden ? this.close() : this.open()));
  }

  /** It needs no token, since the device has one player. */
  open(): void {
    clearTimeout(this.retryTimer);
    if (!playsLocally()) this.status.set("missing");
    else if (!document.hidden) tellPython({ kind: "watch", table: this.id });
  }

  private close(): void {
    clearTimeout(this.retryTimer);
    // A message would start an engine that is not running.
    if (!["idle", "failed"].includes(engine.get().phase)) tellPython({ kind: "unwatch", table: this.id });
  }

  private hear(message: FromPython): void {
    if (!("table" in message) || message.table !== this.id) return;
    if (message.kind === "view") {
      if (this.status.get() !== "live") this.status.set("live");
      this.listener.view(JSON.parse(message.body));
    } else if (message.status === 404) {
      this.status.set("missing");
    } else {
      const { reason } = JSON.parse(message.body);
      const damaged = reason === "storage_damaged";
      if (damaged) noteTrouble(reason);
      this.lose(!damaged);
    }
  }

  private lose(tryAgain: boolean): void {
    this.status.set("lost");
    clearTimeout(this.retryTimer);
    if (tryAgain) this.retryTimer = setTimeout(() => this.open(), RETRY_MS);
  }
}
