import { t } from "../i18n";
import { explain } from "../i18n/words";
import { findSheet } from "../players/access";
import { randomHex, request } from "../shared/api";
import { Kept } from "../shared/store";
import { toast } from "../shared/Toasts";
import type { Sent } from "../shared/types";
import { mySheets } from "./mySheets";
import { isRefusal } from "./sender";
import type { Sheet } from "./types";

/** This browser's right to write on one sheet: withdrawing everyone else's, and noticing that its own has gone. */
export class WritersLink {
  /** The key of a withdrawal, until the server has answered. Only that key can fetch the new token. */
  readonly withdrawing: Kept<{ key?: string }>;
  /** The time of the last link that this browser's token was checked against. */
  private checked?: number;

  constructor(private id: string) {
    this.withdrawing = new Kept(`withdrawing.${id}`, {});
  }

  withdraw(): void {
    this.withdrawing.set({ key: this.withdrawing.get().key ?? randomHex() });
  }

  /** Called after every poll. It fails if the server does not answer, and the next call tries again. */
  async keepUp(sheet: Sheet | null): Promise<void> {
    const { key } = this.withdrawing.get();
    if (key) await this.finishWithdrawing(key);
    else if (sheet && sheet.linked !== (this.checked ?? sheet.opened)) {
      await this.check();
      this.checked = sheet.linked;
    }
  }

  private get token(): string | undefined {
    return mySheets.get()[this.id]?.token;
  }

  private async finishWithdrawing(key: string): Promise<void> {
    const { token } = this;
    try {
      const made = await request<Sent["OpenedSheet"]>("POST", `/page/sheets/${this.id}/link`, { body: { key }, token });
      this.replace(token, made.token);
      toast(t("sheet.withdrawn"));
    } catch (error) {
      if (!isRefusal(error) || error.reason === "too_many_entries") throw error;
      toast(explain(error), true);
    }
    this.withdrawing.set({});
  }

  private async check(): Promise<void> {
    const { token } = this;
    try {
      if (token) await request("GET", `/page/sheets/${this.id}`, { token });
    } catch (error) {
      if (!isRefusal(error) || error.status !== 401) throw error;
      this.replace(token, undefined);
      // If its own player withdrew the link on another device, this one can get the new one.
      await findSheet(this.id);
      if (!this.token) toast(t("sheet.link_lost"), true);
    }
  }

  /** The sheets of earlier and later matches have the same token, and change with this one. */
  private replace(old: string | undefined, token: string | undefined): void {
    const same = Object.entries(mySheets.get()).filter(([, held]) => old && held.token === old);
    mySheets.update(Object.fromEntries(same.map(([id, held]) => [id, { ...held, token }])));
  }
}
