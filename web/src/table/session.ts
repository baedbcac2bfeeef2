import { makeRoomFor, witnessOf } from "../fairness/witness";
import { t } from "../i18n";
import { actionName, explain, playerName } from "../i18n/words";
import { Failure, randomHex, request, sleep } from "../shared/api";
import { dropToken, myTables, remember, tokenFor } from "../shared/myTables";
import { Store } from "../shared/store";
import { attempt, toast } from "../shared/Toasts";
import type { Seat, Sent, View } from "../shared/types";
import { Connection } from "./connection";
import { Scoreboard } from "./scoreboard";
import { Stage } from "./stage";

const DOUBLE_TAP_MS = 400;
const PUSH_MS = 200;

/** This page's dealings with one table: the latest view, and the requests that the player can make. */
export class Session {
  readonly stage = new Stage();
  readonly scoreboard: Scoreboard;
  readonly connection: Connection;
  /** The action being sent. Others are ignored until it is answered and the time for a double tap has passed. */
  readonly sending = new Store<string | null>(null);
  private latest: View | null = null;
  private token: string | null;
  private leaving = false;

  constructor(readonly id: string) {
    makeRoomFor(id);
    this.scoreboard = new Scoreboard(id);
    this.token = tokenFor(id);
    this.connection = new Connection(id, { view: (view) => this.accept(view), tokenEnded: () => this.loseToken() });
    this.connection.open(this.token);
    if (this.token) remember(id, {});
    // Sitting down, here or in another tab, changes the token, so the socket is opened again with the new one.
    myTables.subscribe(() => {
      if (tokenFor(id) === this.token) return;
      this.token = tokenFor(id);
      this.connection.open(this.token);
    });
  }

  act(view: View, action: string, automatic = false): Promise<void> {
    return this.sendExclusively(action, async () => {
      const entropy = action === "ready" ? witnessOf(this.id).valueFor(view) : undefined;
      try {
        await this.post("api", "actions", { action, version: view.version, key: randomHex(), entropy }, true);
        if (entropy) witnessOf(this.id).noteReceived(view);
      } catch (error) {
        if (!automatic) toast(await this.whyRefused(error, view), true);
      }
    });
  }

  /** Posts to one of the table's routes under /page. If that fails, it shows why and returns false. */
  ask(route: string, body?: object): Promise<boolean> {
    return attempt(this.post("page", route, body));
  }

  takeBack(view: View): Promise<void> {
    return this.sendExclusively("take-back", async () => {
      await attempt(this.post("page", "take-back", { version: view.version, key: randomHex() }, true));
    });
  }

  rematch(view: View): Promise<void> {
    return this.sendExclusively("rematch", async () => {
      const body = { match: view.match, entropy: witnessOf(this.id).valueFor(view) };
      const answer = await this.post("page", "rematch", body, true).catch((error) => toast(explain(error), true));
      // If the next match has already begun, its first deal may have been dealt before our value arrived. So the value
      // counts as received only if the match is still the same.
      if (answer?.match === view.match) witnessOf(this.id).noteReceived(view);
    });
  }

  /** Starts the match, with bots in the empty seats. */
  start(empty: Seat[], bot: string): Promise<void> {
    return this.sendExclusively("start", async () => {
      for (const seat of empty) if (!(await this.seatBot(seat, bot))) return;
      await attempt(this.post("api", "start", undefined, true));
    });
  }

  seatBot(seat: Seat, bot: string): Promise<boolean> {
    return attempt(request("POST", `/api/tables/${this.id}/seats/${seat}`, { token: this.token, body: { bot } }));
  }

  async free(seat: Seat): Promise<boolean> {
    this.leaving = seat === this.latest?.seat;
    const freed = await attempt(request("DELETE", `/api/tables/${this.id}/seats/${seat}`, { token: this.token }));
    if (!freed) this.leaving = false;
    return freed;
  }

  offerTransfer(): Promise<Sent["TransferCode"]> {
    return request("POST", `/page/tables/${this.id}/transfer`, { token: this.token });
  }

  private async sendExclusively(action: string, work: () => Promise<void>): Promise<void> {
    if (this.sending.get()) return;
    this.sending.set(action);
    await Promise.all([work(), sleep(DOUBLE_TAP_MS)]).finally(() => this.sending.set(null));
  }

  private async post(prefix: string, route: string, body?: object, retry = false): Promise<View> {
    const token = this.token;
    const view = await request<View>("POST", `/${prefix}/tables/${this.id}/${route}`, { token, body, retry });
    // The socket brings every version in order, while this answer could skip some. So the socket is given a moment to
    // catch up, and the answer is used only if it has not.
    if (this.connection.status.get() === "live" && view.version > (this.latest?.version ?? 0)) await sleep(PUSH_MS);
    if (token === this.token) this.accept(view);
    return view;
  }

  private accept(view: View): void {
    const known = this.latest;
    const newRole = known && (known.seat !== view.seat || known.host !== view.host);
    if (known && view.version <= known.version && !(newRole && view.version === known.version)) return;
    this.latest = view;
    witnessOf(this.id).see(view);
    this.scoreboard.follow(view);
    this.stage.show(view);
  }

  private loseToken(): void {
    if (!this.leaving) toast(t("table.seat_lost"), true);
    this.leaving = false;
    witnessOf(this.id).leaveSeat();
    if (this.token) dropToken(this.id, this.token);
  }

  /** The message for a refused action. If another player's call got there first, it names the player and the call. */
  private async whyRefused(error: unknown, seen: View): Promise<string> {
    if (!(error instanceof Failure) || error.status !== 409) return explain(error);
    const now = await request<View>("GET", `/api/tables/${this.id}`, { token: this.token }).catch(() => null);
    const since = now?.page.serial === seen.page.serial ? now.calls.slice(seen.calls.length) : [];
    const first = since.find((call) => call.action !== "pass") ?? since.at(-1);
    if (!first) return explain(error);
    return t("table.too_late", { name: playerName(seen.seats, first.seat), call: actionName(first.action) });
  }
}
