import { Waiting } from "../coach/asking";
import { n, t } from "../i18n";
import { teamName } from "../i18n/words";
import { sideOf, teamsFor } from "../shared/seats";
import { type Shown, useReview } from "./context";
import { heldNote } from "./heldNote";
import { homeOf } from "./reader";
import { howItEnded, howTheyDid, whereItTurned } from "./sentences";
import { choicesOf, isFullyJudged } from "./verdicts";

/** The deal in three sentences. Each comes as soon as the coach knows enough. */
export function Story({ shown: { result, deal, steps, asked } }: { shown: Shown }) {
  const reader = useReview();
  const { followed, own, contents } = reader;
  const home = homeOf(reader);
  const held = heldNote(result, contents, own);
  return (
    <section class="story paper panel">
      <h2>
        {t("story.title")}
        <span class="judged">
          {teamsFor(home).map((team) => (
            <span key={team} class={`who ${sideOf(team, home)}`}>
              {teamName(team, own)} {n(result.scores[team])}
            </span>
          ))}
        </span>
      </h2>
      {held && <p class="help held-note">{held}</p>}
      <p>{howItEnded(result, reader, deal.actions)}</p>
      <div class="awaited" aria-live="polite">
        {asked.answer ? <p>{whereItTurned(deal, asked.answer, result, reader)}</p> : <Waiting asked={asked} />}
        {followed && isFullyJudged(deal, steps, followed) && (
          <p>{howTheyDid(followed, choicesOf(steps, followed), reader, deal.actions)}</p>
        )}
      </div>
    </section>
  );
}
