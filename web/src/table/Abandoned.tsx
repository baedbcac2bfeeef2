import { useCutShortText } from "../concours/online/AtLiveTable";
import { direction, n, t } from "../i18n";
import { teamName } from "../i18n/words";
import { hasJoined } from "../offline/AtTable";
import { AnotherMatch, isQuick } from "../quick/AtTable";
import { RatingChange, withRatingWarning } from "../ratings/RatingChange";
import { addressOf } from "../shared/addresses";
import { Scroller } from "../shared/Dialog";
import { Confirmed } from "../shared/fields";
import { teamsFor } from "../shared/seats";
import { useServerNow } from "../shared/setup";
import { hasCompany, useTable } from "./context";
import { useFocusWithin } from "./focus";
import { awaitedText } from "./results/awaited";
import { Masthead } from "./results/Masthead";
import { ReviewLink } from "./results/ReviewLink";
import { WayOut } from "./results/WayOut";

/** Ends the match for the whole table. It shows only to someone whom the server would let do that. */
export function AbandonButton() {
  const { view, session, open } = useTable();
  const from = view.page.may_abandon_from;
  const now = useServerNow(Boolean(from));
  if (from === null || now < from || view.page.given) return null;
  const abandon = () => {
    session.ask("abandon", { match: view.match });
    open(null);
  };
  const question = t(hasCompany(view) ? "abandon.question_all" : "abandon.question");
  return (
    <Confirmed question={withRatingWarning(question, view)} onConfirm={abandon}>
      {t("abandon.do")}
    </Confirmed>
  );
}

export function AbandonedPanel() {
  const { view, busy, session } = useTable();
  const ref = useFocusWithin<HTMLElement>(!busy, "footer .primary");
  const text = useCutShortText(view) ?? t("abandon.title");
  const totals = teamsFor(view.seat).map((team) => `${teamName(team, view.seat)} ${n(view.totals[team])}`);
  return (
    <section ref={ref} class="result paper" dir={direction()} aria-labelledby="abandoned-title">
      <Masthead id="abandoned-title" headline={{ text, fortune: "neutral", feat: false }} />
      <Scroller label={text}>
        <p class="margin">
          <strong>{totals.join(t("common.separator"))}</strong>
          {!view.page.concours && <span class="help">{t("abandon.no_winner")}</span>}
        </p>
        <RatingChange view={view} />
      </Scroller>
      <footer>
        <a class="button" href={addressOf("/")}>
          {t("common.home")}
        </a>
        {view.result && <ReviewLink />}
        {view.page.concours && <WayOut />}
        {view.seat &&
          !hasJoined(view) &&
          !view.page.given &&
          !view.page.concours &&
          (isQuick(view) ? (
            <AnotherMatch />
          ) : view.seats[view.seat]?.ready ? (
            <p role="status">{awaitedText(view)}</p>
          ) : (
            <button
              type="button"
              class="button primary"
              data-action="rematch"
              disabled={busy}
              onClick={() => session.rematch(view)}
            >
              {t("abandon.again")}
            </button>
          ))}
      </footer>
    </section>
  );
}
