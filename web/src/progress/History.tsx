import { useState } from "preact/hooks";
import { Figure } from "../coach/Figure";
import { listOf, n, t, tCode } from "../i18n";
import { momentOf } from "../i18n/dates";
import { shortName } from "../i18n/words";
import { reviewAddress } from "../review/address";
import type { Game } from "../rules/games";
import { gameName } from "../rules/words";
import { request } from "../shared/api";
import { Icon } from "../shared/Icon";
import { seatAfter, teamsFor } from "../shared/seats";
import { attempt } from "../shared/Toasts";
import type { Sent } from "../shared/types";
import { botsName } from "./lessons";

type Page = Sent["PastMatches"];
type Match = Sent["PastMatch"];

const nameOf = ({ table, match }: Match) => `${table}-${match}`;

export function History({ first }: { first: Page }) {
  const [longer, setLonger] = useState<Page & { from: Page }>();
  const { matches, more } = longer?.from === first ? longer : first;
  const showMore = async () => {
    const path = `/page/history?after=${nameOf(matches.at(-1) as Match)}`;
    const next = await request<Page>("GET", path, { retry: true });
    setLonger({ matches: [...matches, ...next.matches], more: next.more, from: first });
  };
  return (
    <section class="paper panel past-matches" id="history">
      <h2>{t("history.title")}</h2>
      <ul>
        {matches.map((match) => (
          <Line key={nameOf(match)} match={match} />
        ))}
      </ul>
      {more && (
        <button type="button" class="button" onClick={() => attempt(showMore())}>
          {t("history.more")}
        </button>
      )}
    </section>
  );
}

function company({ names, seat }: Match): string {
  const who = (steps: number) => {
    const other = seatAfter(seat, steps);
    const bot = names[other]?.bot;
    return bot ? botsName(bot) : shortName(names, other);
  };
  const [right, left] = [names[seatAfter(seat)]?.bot, names[seatAfter(seat, 3)]?.bot];
  const opponents = right && right === left ? botsName(right, "two") : listOf([who(1), who(3)]);
  return t("history.company", { partner: who(2), opponents });
}

function Line({ match }: { match: Match }) {
  const { table, seat, totals, winner, game, format, ended_at, rating_change } = match;
  const [us, them] = teamsFor(seat);
  const result = match.forfeited ? "forfeited" : !winner ? undefined : winner === us ? "won" : "lost";
  const facts = [gameName(game as Game), momentOf(ended_at), format === "offline" && t("history.offline")];
  return (
    <li>
      <a href={reviewAddress(table, match.match, seat)} data-result={result}>
        <span>
          <span class="past-result">
            <strong>{result ? t(`history.${result}`) : tCode("history.unwon", format)}</strong>
            <span>
              {n(totals[us])} – {n(totals[them])}
            </span>
            {rating_change !== null && (
              <span class="past-rating">
                <span class="help">{t("history.rating")}</span> <Figure value={rating_change} signed bare />
              </span>
            )}
          </span>
          {company(match)}
          <span class="help">{facts.filter(Boolean).join(t("common.separator"))}</span>
        </span>
        <span class="unseen">{t("review.title")}</span>
        <Icon name="chart" />
      </a>
    </li>
  );
}
