// This page's place in the queue. The server seats only a page that has reported in the last few seconds.
import { rememberedCard } from "../conventions/cards";
import { explain } from "../i18n/words";
import { goTo } from "../shared/addresses";
import { Failure, randomHex, request } from "../shared/api";
import { replaceAddress } from "../shared/back";
import { Store } from "../shared/store";
import { toast } from "../shared/Toasts";
import type { Sent } from "../shared/types";

export type Wait = Sent["Wait"];
export type Wanted = { preset: string; invites: boolean } | { code: string };

/** It is kept in the page's history entry: a reload goes on waiting, but a new visit does not. */
interface Place {
  key: string;
  began: number;
  takesBots?: boolean;
}

interface Status {
  place: Place | null;
  /** The server's latest answer about the place. */
  wait: Wait | null;
  offline: boolean;
  /** Whether the invited partner came, and has since cancelled. */
  deserted: boolean;
  /** The last wait, if something other than this page ended it. */
  ended: Wait | null;
}

const REPORT = "/page/quick/report";
const REPORT_MS = 1000;
const PATIENCE_MS = 3000;

export class Waiter extends Store<Status> {
  private timer: number | undefined;
  private beat = 0;

  constructor() {
    super({ place: null, wait: null, offline: false, deserted: false, ended: null });
    addEventListener("pagehide", () => this.stepAway());
    addEventListener("pageshow", (event) => event.persisted && this.resume());
    // A friend's link that is opened in this tab loads nothing, but it is a new visit.
    addEventListener("hashchange", () => {
      this.stepAway();
      this.resume();
    });
    document.addEventListener("visibilitychange", () => {
      // A closing page becomes hidden too, and a report from it would renew the lease that it has just ended.
      if (!document.hidden) this.report();
      else if (isPutAway()) this.stepAway();
    });
    this.resume();
  }

  async enter(wanted: Wanted): Promise<void> {
    const place = { key: randomHex(), began: Date.now() };
    const path = "code" in wanted ? "/page/quick/accept" : "/page/quick/enter";
    // It is written down first, so that a reload finds the place even if the answer is lost.
    writeDown(place);
    const { table } = await request<Sent["QuickTable"]>("POST", path, {
      body: { key: place.key, agreement: rememberedCard(), ...wanted },
      retry: true,
    });
    replaceAddress("/quick");
    if (table) sit(table);
    else this.resume();
  }

  takeBots(): void {
    const { place } = this.get();
    if (!place) return;
    this.hold({ ...place, takesBots: true });
    this.report();
  }

  /** If the table has opened first, the page goes there after all, since three others are waiting at it. */
  async cancel(): Promise<void> {
    const body = { key: this.get().place?.key };
    this.hold(null);
    const { table } = await request<Sent["QuickTable"]>("POST", "/page/quick/leave", { body, retry: true });
    if (table) goTo(`/t/${table}`);
  }

  private resume(): void {
    this.hold(history.state?.place ?? null);
    this.report();
  }

  private hold(place: Place | null, ended: Wait | null = null): void {
    clearTimeout(this.timer);
    writeDown(place);
    this.update({ place, ended, wait: place && this.get().wait, offline: false, deserted: false });
  }

  private async report(): Promise<void> {
    const { place } = this.get();
    clearTimeout(this.timer);
    if (!place || isPutAway()) return;
    const body = this.nextReport(place, true);
    const isLatest = () => body.beat === this.beat && this.get().place === place;
    try {
      const wait = await request<Wait | null>("POST", REPORT, { body, patience: PATIENCE_MS });
      if (!isLatest()) return;
      if (!wait) return this.hold(null, this.get().wait);
      const deserted = !wait.partner && (this.get().deserted || Boolean(this.get().wait?.partner));
      this.update({ wait, offline: false, deserted });
      if (wait.table) return sit(wait.table);
    } catch (error) {
      if (!isLatest()) return;
      if (error instanceof Failure && !error.temporary && error.status !== 429) {
        toast(explain(error), true);
        return this.hold(null);
      }
      this.update({ offline: true });
    }
    this.timer = setTimeout(() => this.report(), REPORT_MS);
  }

  /** Ends the lease but keeps the place. A beacon is the one request that outlives its page in every browser. */
  private stepAway(): void {
    const { place } = this.get();
    clearTimeout(this.timer);
    if (!place) return;
    const body = JSON.stringify(this.nextReport(place, false));
    navigator.sendBeacon(REPORT, new Blob([body], { type: "application/json" }));
  }

  /** Reports are numbered by the time, so that they go on rising after a reload. */
  private nextReport({ key, began, takesBots }: Place, here: boolean) {
    this.beat = Math.max(this.beat + 1, Math.round((Date.now() - began) / 10));
    return { key, beat: this.beat, here, takes_bots: takesBots };
  }
}

function writeDown(place: Place | null): void {
  history.replaceState({ ...history.state, place }, "");
}

/** The place is forgotten, or the Back button would lead straight to the table again. */
function sit(table: string): void {
  writeDown(null);
  goTo(`/t/${table}`);
}

/** A phone freezes a hidden page, which could then not go to its table. A computer's hidden tab can. */
function isPutAway(): boolean {
  return document.hidden && isHandheld();
}

export function isHandheld(): boolean {
  return matchMedia("(pointer: coarse)").matches;
}
