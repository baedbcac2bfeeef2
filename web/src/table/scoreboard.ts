import { isFault, type Verdict, verify } from "../fairness/verify";
import { witnessOf } from "../fairness/witness";
import { t } from "../i18n";
import { request } from "../shared/api";
import { tokenFor } from "../shared/myTables";
import { Store } from "../shared/store";
import { toast } from "../shared/Toasts";
import type { ScoreboardLine, View } from "../shared/types";

export interface CheckedLine extends ScoreboardLine {
  verdict: Verdict;
}

const RETRY_MS = 2000;

/** The match's finished deals, each checked for fairness as soon as the server reveals its proof. */
export class Scoreboard extends Store<CheckedLine[]> {
  private match = 0;
  private lastDeal = "";

  constructor(private id: string) {
    super([]);
  }

  /** `pushed` is the line of the deal that this view ends, if it came with the view. */
  follow(view: View, pushed?: ScoreboardLine): void {
    const lastDeal = `${view.match} ${view.result?.deal} ${view.page.abandoned}`;
    if (lastDeal === this.lastDeal) return;
    this.lastDeal = lastDeal;
    if (view.match !== this.match) this.set([]);
    this.match = view.match;
    if (view.result) this.load(view, lastDeal, pushed);
  }

  private async load(view: View, lastDeal: string, pushed?: ScoreboardLine): Promise<void> {
    // Lines that cannot have changed are not fetched again. During the match, those are the ones whose hands are open.
    // At its end, the lines whose secrets were held back are fetched again too.
    const settled = this.get().filter((line) => (view.phase === "over" ? line.verdict !== "pending" : line.open));
    const query = `match=${view.match}&first=${settled.length + 1}&version=${view.version}`;
    const path = `/page/tables/${this.id}/sheet?${query}`;
    const ask = () => request<ScoreboardLine[]>("GET", path, { token: tokenFor(this.id) }).catch(() => null);
    const fresh = pushed?.result.deal === settled.length + 1 ? [pushed] : await ask();
    if (lastDeal !== this.lastDeal) return;
    if (!fresh) {
      setTimeout(() => this.load(view, lastDeal), RETRY_MS);
      return;
    }
    const lines = [...settled];
    for (const line of fresh) {
      const verdict = verify(line, lines.at(-1), view.rules, witnessOf(this.id).get()[line.serial]);
      const name = t("result.deal", { number: line.result.deal });
      if (isFault(verdict)) toast(t("news.by", { name, words: t(`fair.${verdict}`) }), true);
      lines.push({ ...line, verdict });
    }
    this.set(lines);
  }
}
