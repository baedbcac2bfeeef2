import { makeRoomFor, witnessOf } from "../fairness/witness";
import { t } from "../i18n";
import { actionName, explain, playerName } from "../i18n/words";
import { findSeat, maySeekSeat } from "../players/access";
import { Failure, randomHex, request } from "../shared/api";
import { finishClaim, recoverJoin } from "../shared/claims";
import { type Manner, runErrand } from "../shared/errands";
import { dropToken, myTables, remember, tokenFor } from "../shared/myTables";
import { sleep } from "../shared/sleep";
import { Store } from "../shared/store";
import { attempt, toast } from "../shared/Toasts";
import type { ScoreboardLine, Seat, Sent, View } from "../shared/types";
import { connect } from "./connect";
import type { Link } from "./link";
import { Scoreboard } from "./scoreboard";
import { Stage } from "./stage";

const DOUBLE_TAP_MS = 400;
const PUSH_MS = 200;
const URGENT = { urgent: true };

/** A handler of failures that ignores one status. */
function unless(status: number): (error: unknown) => void {
  return (error) => {
    if (!(error instanceof Failure && error.status === status)) throw error;
  };
}

/** This page's dealings with one table: the latest view, and the requests that the player can make. */
export class Session {
  readonly stage = new Stage();
  readonly scoreboard: Scoreboard;
  readonly connection: Link;
  /** The action being sent. Others are ignored until it is answered and the time for a double tap has passed. */
  readonly sending = new Store<string | null>(null);
  private latest: View | null = null;
  private token: string | null;

  constructor(readonly id: string) {
    makeRoomFor(id);
    this.scoreboard = new Scoreboard(id);
    this.token = tokenFor(id);
    this.connection = connect(id, {
      view: (view, line) => this.accept(view, line),
      tokenEnded: () => this.loseToken(),
    });
    this.connection.open(this.token);
    if (this.token) remember(id, {});
    // Sitting down, here or in another tab, changes the token, so the socket is opened again with the new one.
    myTables.subscribe(() => {
      if (tokenFor(id) === this.token) return;
      this.token = tokenFor(id);
      this.connection.open(this.token);
    });
    attempt(finishClaim(id));
    // The tab that asked for a seat may have been closed before its answer came.
    document.addEventListener("visibilitychange", () => document.hidden || attempt(finishClaim(id)));
  }

  act(view: View, action: string, automatic = false): Promise<void> {
    return this.sendExclusively(action, async () => {
      const entropy = action === "ready" ? witnessOf(this.id).valueFor(view) : undefined;
      const body = { action, version: view.version, key: randomHex(), entropy };
      try {
        const answer = await this.post("api", "actions", body, {
          ...URGENT,
          firstTry: () => this.connection.act?.(body),
        });
        if (entropy && answer) witnessOf(this.id).noteReceived(view);
      } catch (error) {
        if (!automatic) toast(await this.whyRefused(error, view), true);
      }
    });
  }

  /**
   * Posts to one of the table's routes under /page. If that is refused, it shows why and returns false. If it is only
   * delayed, it returns true at once, since it will be finished later.
   */
  ask(route: string, body?: object): Promise<boolean> {
    return new Promise((resolve) => {
      attempt(this.post("page", route, body, { onDelay: () => resolve(true) })).then(resolve);
    });
  }

  takeBack(view: View): Promise<void> {
    return this.sendExclusively("take-back", async () => {
      await attempt(this.post("page", "take-back", { version: view.version, key: randomHex() }, URGENT));
    });
  }

  rematch(view: View): Promise<void> {
    return this.sendExclusively("rematch", async () => {
      const body = { match: view.match, entropy: witnessOf(this.id).valueFor(view) };
      const answer = await this.post("page", "rematch", body, URGENT).catch((error) => toast(explain(error), true));
      // If the next match has already begun, its first deal may have been dealt before our value arrived. So the value
      // counts as received only if the match is still the same.
      if (answer?.match === view.match) witnessOf(this.id).noteReceived(view);
    });
  }

  /** Starts the match, with bots in the empty seats. */
  start(empty: Seat[], bot: string): Promise<void> {
    return this.sendExclusively("start", async () => {
      // All the requests are written down at once, so that a reload cannot leave the table half filled. Someone may sit
      // down meanwhile, and then that seat needs no bot.
      const seated = empty.map((seat) => this.errand("api", `seats/${seat}`, { bot }).catch(unless(409)));
      await attempt(Promise.all([...seated, this.post("api", "start")]));
    });
  }

  seatBot(seat: Seat, bot: string): Promise<boolean> {
    return attempt(this.errand("api", `seats/${seat}`, { bot }));
  }

  swap(first: Seat, second: Seat): Promise<boolean> {
    return this.ask("swap", { first, second, version: this.latest?.version });
  }

  /** Frees the seat of whoever had it in the view that was seen, which may be this player. */
  free(seat: Seat, seen = this.latest): Promise<boolean> {
    if (seat === seen?.seat) return this.leave(seat);
    return attempt(this.errand("page", "free", { seat, version: seen?.version }));
  }

  private async leave(seat: Seat): Promise<boolean> {
    const { token } = this;
    if (!token) return true;
    const earlier = myTables.get()[this.id]?.left;
    const ticket = earlier?.token === token ? earlier.ticket : randomHex();
    remember(this.id, { left: { seat, token, ticket } });
    // Leaving ends the token, so a repeat is refused with 401 if the first try was carried out.
    const left = await attempt(this.errand("page", "leave", { ticket }).catch(unless(401)));
    if (!left) remember(this.id, { left: undefined });
    return left;
  }

  offerTransfer(): Promise<Sent["TransferCode"]> {
    return request("POST", `/page/tables/${this.id}/transfer`, { token: this.token, retry: true });
  }

  private async sendExclusively(action: string, work: () => Promise<void>): Promise<void> {
    if (this.sending.get()) return;
    this.sending.set(action);
    await Promise.all([work(), sleep(DOUBLE_TAP_MS)]).finally(() => this.sending.set(null));
  }

  private errand<T>(prefix: string, route: string, body?: object, manner?: Manner): Promise<T | null> {
    return runErrand(`/${prefix}/tables/${this.id}/${route}`, this.token, body, manner);
  }

  /** Makes a request that is answered with a view, and shows that view. */
  private async post(prefix: string, route: string, body?: object, manner?: Manner): Promise<View | null> {
    const token = this.token;
    const view = await this.errand<View>(prefix, route, body, manner);
    if (!view) return null;
    // The socket brings every version in order, while this answer could skip some. So the socket is given a moment to
    // catch up, and the answer is used only if it has not.
    if (this.connection.status.get() === "live" && view.version > (this.latest?.version ?? 0)) await sleep(PUSH_MS);
    if (token === this.token) this.accept(view);
    return view;
  }

  private accept(view: View, line?: ScoreboardLine): void {
    const known = this.latest;
    const newRole = known && (known.seat !== view.seat || known.host !== view.host);
    if (known && view.version <= known.version && !(newRole && view.version === known.version)) return;
    this.latest = view;
    if (!known) attempt(recoverJoin(view));
    witnessOf(this.id).see(view);
    this.scoreboard.follow(view, line);
    this.stage.show(view);
  }

  private async loseToken(): Promise<void> {
    const hadSeat = myTables.get()[this.id]?.token === this.token;
    const meant = myTables.get()[this.id]?.left?.token === this.token;
    witnessOf(this.id).leaveSeat();
    if (this.token) dropToken(this.id, this.token);
    // The token may have ended while the seat is still the player's, as when another of their devices is signed out.
    const found = maySeekSeat(this.id) && (await findSeat(this.id).catch(() => null));
    const regained = found && (hadSeat ? found.token : found.host_token);
    if (!meant && !regained) toast(t("table.seat_lost"), true);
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
