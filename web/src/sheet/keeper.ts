import { engine, startEngine } from "../offline/engine";
import { isLocal } from "../offline/ids";
import { playsLocally } from "../offline/mode";
import { addressOf, routeHere } from "../shared/addresses";
import { Failure, randomHex, request } from "../shared/api";
import { replaceAddress } from "../shared/back";
import { Kept, Store } from "../shared/store";
import { attempt } from "../shared/Toasts";
import { appending, clashes, overruling, withEntry, without } from "./changes";
import { copyOf, keepCopy, unopened } from "./copies";
import { Foresight } from "./foresight";
import { WritersLink } from "./link";
import { mySheets, rememberSheet } from "./mySheets";
import { headingWith } from "./rows";
import { Sender } from "./sender";
import type { Change, Entry, Heading, Outbox, Place, Ruling, Sheet, Work } from "./types";

const POLL_MS = 1000;
/** A concours has a sheet open at every table at once. */
const CONCOURS_POLL_MS = 3000;

/** A sheet and its rematch have the same writers. */
function tokenOfNeighbour({ previous, rematch }: Sheet): string | undefined {
  return mySheets.get()[previous ?? ""]?.token ?? mySheets.get()[rematch ?? ""]?.token;
}

/** The page's copy of one sheet, kept up to date by polling, and all that its writer can do to it. */
export class Keeper {
  /** The sheet as the server last gave it. */
  readonly sheet = new Store<Sheet | null>(null);
  readonly status = new Store<"live" | "lost" | "missing">("live");
  readonly outbox: Kept<Outbox>;
  /** A form that was filled in and not saved. It outlasts a stray tap, the Back button and a reload. */
  readonly unsaved: Kept<{ work?: Work }>;
  readonly link: WritersLink;
  readonly foresight = new Foresight();
  private path: string;
  private sender: Sender;
  private wantsRematch: boolean;
  /** Whether the sheet is still the copy that an earlier page kept. */
  private fromCopy: boolean;

  /** `onRematch` is called once, if the rematch was asked for here or begins while this page is following. */
  constructor(
    readonly id: string,
    private onRematch: (id: string) => void = () => {},
  ) {
    this.path = `/page/sheets/${id}`;
    this.sender = new Sender(
      id,
      (sheet) => this.accept(sheet),
      () => this.poll(),
    );
    this.outbox = this.sender.outbox;
    this.unsaved = new Kept(`unsaved.${id}`, {});
    this.link = new WritersLink(id);
    this.wantsRematch = this.outbox.get().rematch !== undefined;
    if (playsLocally()) this.sheet.set(copyOf(id));
    this.fromCopy = this.sheet.get() !== null;
    for (const changing of [this.sheet, this.status, this.outbox]) changing.subscribe(() => this.lookAhead());
    this.follow();
  }

  get token(): string | undefined {
    return mySheets.get()[this.id]?.token;
  }

  /** The changes in the outbox, less those that a poll has shown to be on the sheet already. */
  get unsent(): Change[] {
    const lines = this.sheet.get()?.lines ?? [];
    return this.outbox.get().changes.filter(({ key, edited }) => edited || !lines.some(({ id }) => id === key));
  }

  /** The sheet with any names and rules that wait to be sent. Its lines and totals are still the server's. */
  get headed(): Sheet | null {
    const sheet = this.sheet.get();
    const { heading, rules } = this.outbox.get();
    const ruling = rules && !rules.refused && { rules: rules.rules, rules_name: rules.rules_name };
    return sheet && { ...sheet, ...ruling, ...(heading && !heading.refused && headingWith(sheet, heading)) };
  }

  /** The same, with the sums of whatever waits if this browser has worked them out. */
  get shown(): Sheet | null {
    const sheet = this.headed;
    return sheet && this.mayForesee ? this.foresight.over(sheet, this.unsent) : sheet;
  }

  /** A refused change holds up those behind it, so nobody can say what the sheet will become. */
  private get mayForesee(): boolean {
    const waiting = [...this.unsent, this.outbox.get().rules ?? []].flat();
    return playsLocally() && !isLocal(this.id) && waiting.length > 0 && !waiting.some(({ refused }) => refused);
  }

  /** The engine is started only once the server has failed to answer. */
  private lookAhead(): void {
    if (this.status.get() === "lost" && playsLocally() && engine.get().phase === "idle") startEngine();
    const sheet = this.headed;
    if (sheet && this.mayForesee && ["loading", "starting", "ready"].includes(engine.get().phase))
      this.foresight.look(sheet, this.unsent);
  }

  /**
   * Where a new line would go now. It is noted when someone begins an entry, so that the server can tell if another
   * writer entered the same deal in the meantime.
   */
  nextPlace(): Place {
    const added = (change: Change) => !change.line && !this.sheet.get()?.lines.some(({ id }) => id === change.key);
    return { seen: this.version, ahead: this.unsent.filter((change) => added(change) && !clashes(change)).length };
  }

  submit(place: Place, entry: Entry | null): void {
    this.queue({ changes: withEntry(this.outbox.get().changes, place, entry) });
  }

  discard(change: Change): void {
    this.queue({ changes: without(this.outbox.get().changes, change) });
  }

  overrule(change: Change, line: string): void {
    this.queue({ changes: overruling(this.outbox.get().changes, change, line, this.version) });
  }

  append(change: Change): void {
    this.queue({ changes: appending(this.outbox.get().changes, change, this.version) });
  }

  changeHeading(changed: Partial<Heading>): void {
    const earlier = this.outbox.get().heading;
    const names = { ...earlier?.names, ...changed.names };
    const { first_dealer, clockwise } = { ...earlier, ...changed };
    this.queue({ heading: { key: randomHex(), names, first_dealer, clockwise } });
  }

  changeRules({ rules, rules_name }: Ruling): void {
    this.queue({ rules: { key: randomHex(), rules, rules_name } });
  }

  askForRematch(): void {
    this.queue({ rematch: { key: randomHex() } });
  }

  withdraw(part: "heading" | "rules" | "rematch"): void {
    this.queue({ [part]: undefined });
  }

  private get version(): number {
    return this.sheet.get()?.version ?? 0;
  }

  private queue(part: Partial<Outbox>): void {
    this.outbox.update(part);
    this.sender.send();
  }

  private async follow(): Promise<void> {
    if (!document.hidden || !this.sheet.get()) await this.poll();
    if (this.status.get() === "missing") return;
    this.sender.send();
    setTimeout(() => this.follow(), this.sheet.get()?.meeting ? CONCOURS_POLL_MS : POLL_MS);
  }

  private async poll(): Promise<void> {
    const before = this.sheet.get();
    const known = this.fromCopy ? null : before;
    try {
      if (unopened.get()[this.id]) await this.sender.open();
      await this.adoptToken();
      const sheet = await request<Sheet | null>("GET", `${this.path}?seen=${known?.version ?? 0}`);
      this.fromCopy = false;
      if (sheet && !known) rememberSheet(this.id, this.token ?? tokenOfNeighbour(sheet));
      // If no other answer came during this poll, even a lower version is accepted, since it means that the server was
      // restored from a backup.
      if (sheet && before === this.sheet.get()) this.show(sheet);
      else if (sheet) this.accept(sheet);
      await this.link.keepUp(this.sheet.get());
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
    replaceAddress(addressOf(routeHere()));
  }

  private accept(sheet: Sheet): void {
    if (sheet.version > this.version) this.show(sheet);
  }

  private show(sheet: Sheet): void {
    keepCopy(this.id, sheet);
    this.sheet.set(sheet);
    // Whoever opens a sheet that already has its rematch has come to read it, and is not taken away.
    if (!sheet.rematch) this.wantsRematch = true;
    else if (this.wantsRematch) {
      this.wantsRematch = false;
      this.outbox.update({ rematch: undefined });
      rememberSheet(sheet.rematch, this.token);
      this.onRematch(sheet.rematch);
    }
  }
}
