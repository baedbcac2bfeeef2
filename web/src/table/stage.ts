// Views can come faster than anyone can follow. The stage shows them in order, and holds each finished trick.
import { sleep } from "../shared/sleep";
import { Store } from "../shared/store";
import type { Pace, View } from "../shared/types";

export interface Frame {
  view: View;
  /** Set while a finished trick is shown: "held" as it lies on the table, then "gathering" as it goes to its winner. */
  finished?: "held" | "gathering";
}

const HOLD_MS: Record<Pace, number> = { slow: 2000, normal: 1250, fast: 850, instant: 700 };
export const GATHER_MS = 280;
const STEP_MS = 130;
const LONGEST_BACKLOG = 24;

export function tricksPlayed(view: View): number {
  return view.tricks_won.NS + view.tricks_won.EW;
}

function actionsSeen(view: View): number {
  return view.calls.length + 4 * tricksPlayed(view) + (view.trick?.cards.length ?? 0);
}

export class Stage extends Store<Frame | null> {
  private queue: View[] = [];
  private running = false;
  /** Ends the hold on a finished trick. It is set only while the viewer is to lead the next. */
  private endHold: (() => void) | null = null;

  constructor() {
    super(null);
  }

  show(view: View): void {
    const behind = document.hidden || this.queue.length > LONGEST_BACKLOG;
    this.queue = behind ? [view] : [...this.queue, view];
    if (!this.running) this.run();
  }

  /** Takes a finished trick off the table at once, if the viewer has won it and is to lead. */
  clearForLead(): void {
    this.endHold?.();
  }

  private async run(): Promise<void> {
    this.running = true;
    for (let view = this.queue.shift(); view; view = this.queue.shift()) {
      const before = this.get()?.view;
      const sameDeal = before?.page.serial === view.page.serial;
      if (before && sameDeal && tricksPlayed(view) > tricksPlayed(before) && !document.hidden) {
        await this.holdTrick(before, view);
      }
      this.set({ view });
      if (before && actionsSeen(view) !== actionsSeen(before) && !document.hidden) await sleep(STEP_MS);
    }
    this.running = false;
  }

  private async holdTrick(before: View, after: View): Promise<void> {
    // The old score is shown with the trick, so that it does not give away the outcome before the cards are seen.
    const { tricks_won, totals, held, last_trick } = before;
    const page = { ...after.page, played: before.page.played };
    const paused = { phase: "play" as const, turn: null, legal: [], winner: null, deadline: null };
    const view = { ...after, ...paused, page, tricks_won, totals, held, last_trick, trick: after.last_trick };
    const cleared = new Promise<"cleared">((resolve) => {
      if (after.seat && after.turn === after.seat) this.endHold = () => resolve("cleared");
    });
    this.set({ view, finished: "held" });
    if ((await Promise.race([cleared, sleep(HOLD_MS[view.settings.pace])])) !== "cleared") {
      this.set({ view, finished: "gathering" });
      await Promise.race([cleared, sleep(GATHER_MS)]);
    }
    this.endHold = null;
  }
}
