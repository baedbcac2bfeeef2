import { Durable } from "../offline/durable";
import { Failure, randomHex, request } from "../shared/api";
import { NOT_STORED } from "../shared/failure";
import type { Kept } from "../shared/store";
import { lineOf, nextToSend, replaced } from "./changes";
import { copyOf, keepCopy, noteOpened, unopened } from "./copies";
import { mySheets, rememberSheet } from "./mySheets";
import type { Change, Outbox, Queued, Refusal, Sheet } from "./types";

export const RETRY_MS = 1000;

const scorer = new Durable<{ id?: string }>("scorer", {});

/** Only the server's own refusal is an answer. Any other failure, a captive portal's too, is worth another try. */
export function isRefusal(error: unknown): error is Failure {
  return error instanceof Failure && error.reason !== "" && !error.temporary;
}

export function outboxOf(id: string): Kept<Outbox> {
  return new Durable<Outbox>(`outbox.${id}`, { changes: [] });
}

export function waitingIn({ changes, heading, rules, rematch }: Outbox): number {
  return [...changes, heading, rules, rematch].filter(Boolean).length;
}

/** Sends one sheet's outbox, a request at a time. Each is stored before it is sent, and until it is answered. */
export class Sender {
  readonly outbox: Kept<Outbox>;
  private sending = false;
  private writer = scorer.get().id ?? randomHex();

  /** `catchUp` runs before a refusal is shown, since a clash makes sense only beside the other writer's line. */
  constructor(
    private id: string,
    private accept: (sheet: Sheet) => void,
    private catchUp?: () => Promise<void>,
  ) {
    this.outbox = outboxOf(id);
    if (!scorer.get().id) scorer.set({ id: this.writer });
  }

  /** Sends until nothing more can be sent. If the server does not answer, the caller tries again later. */
  async send(): Promise<void> {
    if (this.sending) return;
    this.sending = true;
    try {
      if (unopened.get()[this.id]) await this.open();
      while (await this.sendNext());
    } catch {
      // The request is still in the outbox.
    } finally {
      this.sending = false;
    }
  }

  /** Opens the sheet on the server, if it was begun with no network. Its key gives it the id that it already has. */
  async open(): Promise<void> {
    const { asked, blank } = unopened.get()[this.id] ?? {};
    if (!asked || !blank) return;
    const post = (body: object) => request("POST", "/page/sheets", { body });
    // The engine has checked all but the rules' name, which is not worth losing the sheet for.
    await post(asked).catch((error) =>
      error.status === 422 ? post({ ...asked, rules_name: "" }) : Promise.reject(error),
    );
    if (!unopened.get()[this.id]) return;
    keepCopy(this.id, copyOf(this.id) ?? blank);
    noteOpened(this.id);
    rememberSheet(this.id);
  }

  private async sendNext(): Promise<boolean> {
    const { changes, heading, rules, rematch } = this.outbox.get();
    const change = nextToSend(changes);
    // New rules go before the entries, which may need them. A rematch goes last, since it copies the finished sheet.
    if (heading && !heading.refused) await this.sendPart("heading", heading);
    else if (rules && !rules.refused) await this.sendPart("rules", rules);
    else if (change) await this.sendChange(change);
    else if (rematch && !rematch.refused && !changes.length) await this.sendPart("rematch", rematch);
    else return false;
    return true;
  }

  private async sendPart(part: "heading" | "rules" | "rematch", sent: Queued): Promise<void> {
    const refused = await this.post(part, sent);
    if (this.outbox.get()[part]?.key === sent.key) this.outbox.update({ [part]: refused && { ...sent, refused } });
  }

  private async sendChange(sent: Change): Promise<void> {
    const refused = await this.post("lines", { ...sent, writer: this.writer });
    const { changes } = this.outbox.get();
    // If it was edited meanwhile, here or in another tab, this answer is not about what now waits.
    if (!changes.some((change) => JSON.stringify(change) === JSON.stringify(sent))) return;
    if (!refused || (refused.reason === "line_removed" && !sent.entry)) {
      this.outbox.update({ changes: changes.filter(({ key }) => key !== sent.key) });
    } else if (refused.reason === "key_reused") {
      // The server did get the change as it was before its edit, so the edit becomes a correction.
      const correction = { key: randomHex(), seen: sent.seen, line: lineOf(sent), entry: sent.entry };
      this.outbox.update({ changes: replaced(changes, sent, correction) });
    } else {
      this.outbox.update({ changes: replaced(changes, sent, { ...sent, refused }) });
    }
  }

  private async post(route: string, body: object): Promise<Refusal | undefined> {
    const held = () => mySheets.get()[this.id]?.token;
    const token = held();
    try {
      const sheet = await request<Sheet>("POST", `/page/sheets/${this.id}/${route}`, { body, token });
      this.accept(sheet);
      return undefined;
    } catch (error) {
      // A change that came too fast will pass in a moment, and one that found this device full once it has room.
      if (!isRefusal(error) || error.reason === "too_many_entries" || error.status === NOT_STORED) throw error;
      await this.catchUp?.();
      // This player may have withdrawn the link, and has its new token by now.
      if (held() && held() !== token) return this.post(route, body);
      return { reason: error.reason, params: error.params };
    }
  }
}
