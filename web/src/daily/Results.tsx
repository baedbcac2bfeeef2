import { Figure } from "../coach/Figure";
import { n, t } from "../i18n";
import { reviewAddress } from "../review/address";
import { useAwaited } from "../shared/fetched";
import { Icon } from "../shared/Icon";
import type { Result, Sent } from "../shared/types";
import { leadIn, rankOf } from "./attempts";
import { Heading } from "./Heading";
import { Outcome } from "./Outcome";
import { ShareLine } from "./ShareLine";
import { Spread } from "./Spread";

type Answer = Sent["DailyResults"];

const POLL_MS = 2000;

export function Results({ table, today }: { table: string; today: Sent["Today"] }) {
  const [results, notice] = useAwaited<Answer>(`/page/daily/${table}`, POLL_MS, ({ expert }) => !expert);
  if (!results) return <p class="paper panel">{notice}</p>;
  const { attempt, mine, expert, late, spread } = results;
  const streak = attempt.day === today.day ? today.streak : 0;
  const others = attempt.players - (attempt.rank ? 1 : 0);
  return (
    <>
      <section class="paper panel stack">
        <Heading game={attempt.game} day={attempt.day} streak={streak} />
        <Scores results={results} />
        {late && <p class="help">{t("daily.late")}</p>}
        <DealByDeal results={results} />
        <a class="button" href={reviewAddress(table, 1, "S")}>
          <Icon name="chart" /> {t("review.title")}
        </a>
      </section>
      {others > 0 && <Spread spread={spread} mine={leadIn(mine)} expert={expert && leadIn(expert)} />}
      {expert && (
        <ShareLine attempt={attempt} mine={mine} expert={expert} streak={streak}>
          {!others && attempt.day === today.day && <p>{t("daily.alone")}</p>}
        </ShareLine>
      )}
    </>
  );
}

function Scores({ results: { attempt, mine, expert } }: { results: Answer }) {
  const rank = rankOf(attempt);
  return (
    <>
      <dl class="day-scores">
        <div class="us">
          <dt>{t("daily.score")}</dt>
          <dd data-score="mine">
            <Figure value={leadIn(mine)} signed bare />
          </dd>
        </div>
        <div class="them">
          <dt>{t("daily.expert")}</dt>
          <dd data-score="expert">{expert ? <Figure value={leadIn(expert)} signed bare /> : "…"}</dd>
        </div>
        {rank && (
          <div>
            <dt>{t("daily.rank")}</dt>
            <dd data-score="rank">{t("daily.rank_of", rank)}</dd>
          </div>
        )}
      </dl>
      <p class="verdict" role="status">
        {expert ? comparison(leadIn(mine) - leadIn(expert)) : t("daily.expert_playing")}
      </p>
    </>
  );
}

function comparison(gain: number): string {
  return t(gain > 0 ? "daily.ahead" : gain < 0 ? "daily.behind" : "daily.level", { points: Math.abs(gain) });
}

function DealByDeal({ results: { attempt, mine, expert } }: { results: Answer }) {
  const cell = (result: Result | undefined, south: string) => (
    <td>
      {result && (
        <Outcome result={result} south={south}>
          <Figure value={leadIn([result])} signed bare />
        </Outcome>
      )}
    </td>
  );
  return (
    <table class="deal-by-deal">
      <thead>
        <tr>
          <th scope="col">{t("heading.deal")}</th>
          <th scope="col" class="us">
            {t("seat.you")}
          </th>
          <th scope="col" class="them">
            {t("daily.expert")}
          </th>
        </tr>
      </thead>
      <tbody>
        {mine.map((result, place) => (
          <tr key={result.deal}>
            <th scope="row">
              <a
                class="button"
                href={reviewAddress(attempt.table, 1, "S", result.deal)}
                aria-label={t("daily.review_deal", { number: result.deal })}
              >
                {n(result.deal)}
              </a>
            </th>
            {cell(result, t("contract.you"))}
            {cell(expert?.[place], t("daily.by_expert"))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
