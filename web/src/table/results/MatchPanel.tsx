import { useEffect, useState } from "preact/hooks";
import { FairnessLine } from "../../fairness/Fairness";
import { isFault } from "../../fairness/verify";
import { direction, t } from "../../i18n";
import { teamName } from "../../i18n/words";
import { hasJoined } from "../../offline/AtTable";
import { AnotherMatch, isQuick } from "../../quick/AtTable";
import { RatingChange } from "../../ratings/RatingChange";
import { addressOf } from "../../shared/addresses";
import { Scroller } from "../../shared/Dialog";
import { downloadRecord } from "../../shared/download";
import { IconButton } from "../../shared/Icon";
import { useValue } from "../../shared/store";
import { attempt } from "../../shared/Toasts";
import type { Team } from "../../shared/types";
import { useTable } from "../context";
import { useFocusWithin } from "../focus";
import { awaitedText } from "./awaited";
import { Chart } from "./Chart";
import { fortuneOf } from "./headline";
import { Masthead } from "./Masthead";
import { ReviewLink } from "./ReviewLink";
import { Sides } from "./Sides";
import { WayOut } from "./WayOut";

const SETTLE_MS = 500;

export function MatchPanel({ winner }: { winner: Team }) {
  const { view, busy, session } = useTable();
  const lines = useValue(session.scoreboard);
  // These buttons appear where the last tap fell, so they are disabled at first in case it was a double tap.
  const [settled, settle] = useState(false);
  useEffect(() => {
    setTimeout(() => settle(true), SETTLE_MS);
  }, []);
  const ref = useFocusWithin<HTMLElement>(settled, "footer .primary");
  const fault = lines.map((line) => line.verdict).find(isFault);
  const checked = lines.filter((line) => line.verdict !== "pending").length;
  const fortune = fortuneOf(winner, view.seat);
  const text = t(fortune === "neutral" ? "match.winner" : `match.${fortune}`, { team: teamName(winner, null) });
  return (
    <section ref={ref} class="result match paper" dir={direction()} aria-labelledby="match-title">
      <Masthead id="match-title" headline={{ text, fortune, feat: fortune === "won" }} />
      <Scroller label={t("result.totals")}>
        <Sides winner={winner} points={view.totals} />
        <RatingChange view={view} />
        <Chart lines={lines} />
        {fault ? (
          <FairnessLine verdict={fault} />
        ) : (
          <p class="help">{t("match.checked", { checked, deals: view.deal })}</p>
        )}
      </Scroller>
      <footer inert={!settled}>
        <IconButton
          icon="download"
          label={t("match.download")}
          onClick={() => attempt(downloadRecord(view.id, view.match))}
        />
        <a class="button" href={addressOf("/")}>
          {t("common.home")}
        </a>
        <ReviewLink />
        {view.seat &&
          !hasJoined(view) &&
          (view.page.concours ? (
            <WayOut />
          ) : isQuick(view) ? (
            <AnotherMatch />
          ) : view.seats[view.seat]?.ready ? (
            <p role="status">{awaitedText(view)}</p>
          ) : (
            <button
              type="button"
              class="button primary"
              data-action="rematch"
              disabled={!settled || busy}
              onClick={() => session.rematch(view)}
            >
              {t("match.rematch")}
            </button>
          ))}
      </footer>
    </section>
  );
}
