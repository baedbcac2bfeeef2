import { Failure, randomHex, request } from "../shared/api";
import { Kept, Store } from "../shared/store";
import { attempt } from "../shared/Toasts";
import type { Change, Entry, Heading, Place, Sheet } from "./types";

const POLL_MS = 1000;

/** The sheets that this browser has opened, with the token of those that it may write on. */
export const mySheets = new Kept<Record<string, { token?: string; visited: number }>>("sheets", {});
const scorer = new Kept<{ id?: string }>("scorer", {});

export function rememberSheet(id: string, token = mySheets.get()[id]?.token): void {
  mySheets.update({ [id]: { token, visited: Date.now() } });
}

export function forgetSheet(id: string): void {
  const { [id]: _, ...others } = mySheets.get();
  mySheets.set(others);
}

export function outboxOf(id: string): Kept<{ changes: Change[] }> {
  return new Kept<{ changes: Change[] }>(`outbox.${id}`, { changes: [] });
}

/**
 * The page's copy of one sheet, kept up to date by polling. Each change is stored in the browser's outbox before it is
 * sent, and stays there until the server has it.
 */
export class Keeper {
  readonly sheet = new Store<Sheet | null>(null);
  readonly status = new Store<"live" | "lost" | "missing">("live");
  readonly outbox: Kept<{ changes: Change[] }>;
  private path: string;
  private sending = false;
  private writer = scorer.get().id ?? randomHex();

  constructor(readonly id: string) {
    this.path = `/page/sheets/${id}`;
    this.outbox = outboxOf(id);
    scorer.set({ id: this.writer });
    this.follow();
  }

  get token(): string | undefined {
    return mySheets.get()[this.id]?.token;
  }

  /** The changes in the outbox that are not yet lines of the sheet. */
  get unsent(): Change[] {
    const lines = this.sheet.get()?.lines ?? [];
    return this.outbox.get().changes.filter(({ key }) => !lines.some(({ id }) => id === key));
  }

  /**
   * Where a new line would go now. It is noted when someone begins an entry, so that the server can tell if another
   * writer entered the same deal in the meantime.
   */
  nextPlace(): Place {
    const ahead = this.unsent.filter((change) => !change.line && !change.refused).length;
    return { seen: this.sheet.get()?.version ?? 0, ahead };
  }

  submit({ seen, ahead, line, insist }: Place, entry: Entry | null, replacing?: string): void {
    const change = { key: randomHex(), seen, ahead, line, insist, entry };
    const { changes } = this.outbox.get();
    const held = changes.some(({ key }) => key === replacing);
    this.outbox.set({ changes: held ? changes.map((c) => (c.key === replacing ? change : c)) : [...changes, change] });
    this.send();
  }

  discard(key: string): void {
    this.outbox.set({ changes: this.outbox.get().changes.filter((change) => change.key !== key) });
  }

  async saveHeading(body: Heading): Promise<void> {
    this.accept(await request<Sheet>("POST", `${this.path}/heading`, { body, token: this.token, retry: true }));
  }

  private async follow(): Promise<void> {
    if (!document.hidden || !this.sheet.get()) await this.poll();
    if (this.status.get() === "missing") return;
    this.send();
    setTimeout(() => this.follow(), POLL_MS);
  }

  private async poll(): Promise<void> {
    const before = this.sheet.get();
    try {
      await this.adoptToken();
      const sheet = await request<Sheet | null>("GET", `${this.path}?seen=${before?.version ?? 0}`);
      if (!before) rememberSheet(this.id);
      // If no other answer came during this poll, even a lower version is accepted, since it means that the server was
      // restored from a backup.
      if (sheet && before === this.sheet.get()) this.sheet.set(sheet);
      else if (sheet) this.accept(sheet);
      if (this.status.get() !== "live") this.status.set("live");
    } catch (error) {
      this.status.set(error instanceof Failure && error.reason === "no_such_sheet" ? "missing" : "lost");
    }
  }

  /**
   * Takes a writer's token from the link. It is then removed from the address bar, so that someone who copies the
   * address does not give away the right to write.
   */
  private async adoptToken(): Promise<void> {
    const token = location.hash.match(/^#write=([\w-]+)/)?.[1];
    if (!token) return;
    const checked = request("GET", this.path, { token });
    await checked.catch((error) => (error.status === 401 ? null : Promise.reject(error)));
    if (await attempt(checked)) rememberSheet(this.id, token);
    history.replaceState(null, "", location.pathname);
  }

  private async send(): Promise<void> {
    const change = this.outbox.get().changes.find(({ refused }) => !refused);
    if (this.sending || !change) return;
    this.sending = true;
    try {
      const body = { ...change, writer: this.writer };
      this.accept(await request<Sheet>("POST", `${this.path}/lines`, { body, token: this.token }));
      this.discard(change.key);
    } catch (error) {
      // Only the server's own refusal is final. Anything else is tried again at the next poll.
      if (!(error instanceof Failure && error.reason) || error.temporary || error.status === 429) return;
      await this.poll();
      const refused = { reason: error.reason, params: error.params };
      this.outbox.set({
        changes: this.outbox.get().changes.map((c) => (c.key === change.key ? { ...c, refused } : c)),
      });
    } finally {
      this.sending = false;
    }
    this.send();
  }

  private accept(sheet: Sheet): void {
    if (sheet.version > (this.sheet.get()?.version ?? 0)) this.sheet.set(sheet);
  }
}
