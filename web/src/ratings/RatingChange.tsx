import { Figure } from "../coach/Figure";
import { t } from "../i18n";
import { JoiningNote } from "../offline/AtTable";
import { isLocal } from "../offline/ids";
import { me } from "../players/me";
import { useFetched } from "../shared/fetched";
import type { Sent, View } from "../shared/types";
import { hasCompany } from "../table/context";
import { Rating } from "./Rating";

function mayBeRated(view: View): boolean {
  return Boolean(me.get() && view.seat && !view.page.given && !view.page.fixed && !isLocal(view.id));
}

/** A question about leaving a match in play, with what that may cost. */
export function withCostOfLeaving(question: string, company: boolean): string {
  return me.get() ? `${question} ${t(company ? "rating.leaving_others" : "rating.leaving_bots")}` : question;
}

export function withRatingWarning(question: string, view: View): string {
  const inPlay = view.phase !== "lobby" && view.phase !== "over";
  return inPlay && mayBeRated(view) ? withCostOfLeaving(question, hasCompany(view)) : question;
}

/** What a hint or a take-back costs, at a table where it costs anything. */
export function costOfHelp(view: View): string {
  return mayBeRated(view) ? t("rating.helped") : "";
}

/** What the match that has just ended did to my rating, or why it did nothing. */
export function RatingChange({ view }: { view: View }) {
  return mayBeRated(view) ? (
    <Counted path={`/page/me/ratings/${view.id}/${view.match}`} />
  ) : (
    <JoiningNote view={view} />
  );
}

function Counted({ path }: { path: string }) {
  const [match] = useFetched<Sent["RatedMatch"]>(path);
  return (
    <p class="rating-change" role="status" data-outcome={match?.outcome}>
      {match && match.rating !== null && match.change !== null && (
        <>
          <a class="link" href="/leaderboard">
            {t("rating.yours")}
          </a>
          <Rating rating={match.rating} provisional={match.provisional} />
          <span class={match.outcome === "won" ? "gained" : "dropped"}>
            <Figure value={match.change} signed bare />
          </span>
        </>
      )}
      {match && match.outcome !== "won" && match.outcome !== "lost" && (
        <span class="help">{t(`rated.${match.outcome}`)}</span>
      )}
    </p>
  );
}
