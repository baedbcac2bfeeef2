import { useEffect, useState } from "preact/hooks";
import { language, listOf, n, t } from "../i18n";
import { explain, nameOr, teamName } from "../i18n/words";
import { useListed } from "../players/places";
import { RecoveryOffer } from "../players/Recovery";
import { withCostOfLeaving } from "../ratings/RatingChange";
import { reviewAddress } from "../review/address";
import { gameAndRulesName } from "../rules/words";
import { Failure } from "../shared/api";
import { keptSeat } from "../shared/claims";
import { downloadRecord } from "../shared/download";
import { Icon, IconButton } from "../shared/Icon";
import { forget, myTables } from "../shared/myTables";
import { Question } from "../shared/Question";
import { teamOf, teamsFor } from "../shared/seats";
import { attempt } from "../shared/Toasts";
import type { Seat, Sent } from "../shared/types";
import { partingFrom, remove, type Summary, summarise } from "./matches";

type Match = Sent["MatchLine"];

const PAGE = 4;

export function MyMatches() {
  const tables = useListed("tables");
  const [shown, setShown] = useState(PAGE);
  if (!tables.length) return null;
  return (
    <section class="paper panel" aria-labelledby="my-matches">
      <h2 id="my-matches">{t("matches.title")}</h2>
      <ul class="listing my-matches">
        {tables.slice(0, shown).map(([id, visited]) => (
          <TableRows key={id} id={id} visited={visited} />
        ))}
      </ul>
      {tables.length > shown && (
        <button type="button" class="link" onClick={() => setShown(shown + 2 * PAGE)}>
          {t("matches.more")}
        </button>
      )}
      <RecoveryOffer />
    </section>
  );
}

function TableRows({ id, visited }: { id: string; visited: number }) {
  const [summary, setSummary] = useState<Summary | null>(null);
  const [error, setError] = useState<unknown>(null);
  useEffect(() => {
    const load = () => summarise(id).then(setSummary, setError);
    const reload = (event: PageTransitionEvent) => event.persisted && load();
    load();
    addEventListener("pageshow", reload);
    return () => removeEventListener("pageshow", reload);
  }, [id]);
  const date = new Date(visited).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  if (!summary) {
    return (
      <li>
        <p>
          {error !== null && explain(error)}
          <span class="help">{date}</span>
        </p>
        {error instanceof Failure && error.status === 404 && (
          <IconButton icon="trash" label={t("matches.forget")} onClick={() => forget(id)} />
        )}
      </li>
    );
  }
  const { seat, names, rules, rules_name, given, over, finished, matches } = summary;
  // Until a request for a seat is answered, this browser may hold a seat that it knows nothing of.
  const claiming = Boolean(myTables.get()[id]?.claim);
  const left = keptSeat(id, summary.kept_seats);
  const playing = Boolean(seat || left || claiming || (summary.host && !matches[0]?.deals));
  const way = over ? "matches.open" : playing ? "matches.resume" : "public.watch";
  const note = over || seat || claiming ? null : left ? t("matches.left") : summary.host ? null : t("matches.no_seat");
  const friends = Object.entries(names).flatMap(([other, name]) => (other === seat ? [] : nameOr(name, other as Seat)));
  const details = [gameAndRulesName(rules, rules_name), ...(friends.length ? [listOf(friends)] : []), date].join(
    t("common.separator"),
  );
  return (
    <>
      {matches.map((match, age) => (
        <li key={match.match}>
          <p>
            <strong>{given ? t("matches.one_deal") : standing(match, seat, over || age > 0)}</strong>
            {age === 0 && note && <span class="help">{note}</span>}
            <span class="help">{age ? t("matches.earlier") : details}</span>
          </p>
          <div class="match-links">
            {age === 0 && !claiming && <Removal id={id} summary={summary} />}
            {(age > 0 ? match.deals > 0 : finished) && (
              <>
                <a
                  class="icon-button"
                  href={reviewAddress(id, match.match, seat)}
                  aria-label={t("review.title")}
                  title={t("review.title")}
                >
                  <Icon name="chart" />
                </a>
                <IconButton
                  icon="download"
                  label={t("match.download")}
                  onClick={() => attempt(downloadRecord(id, match.match))}
                />
              </>
            )}
            {age === 0 && (
              <a class={way === "matches.resume" ? "button primary" : "button"} href={`/t/${id}`}>
                {t(way)}
              </a>
            )}
          </div>
        </li>
      ))}
    </>
  );
}

function removalQuestion(summary: Summary): string {
  const parting = partingFrom(summary);
  const question = t(`removal.${parting}`);
  const inPlay = parting !== "forget" && summary.seat && !summary.given && summary.matches[0]?.deals;
  return inPlay ? withCostOfLeaving(question, parting === "leave") : question;
}

function Removal({ id, summary }: { id: string; summary: Summary }) {
  const [asked, setAsked] = useState<Summary | null>(null);
  // People may have come or gone since the list was drawn, and the question must say what will really happen.
  const ask = () => summarise(id).then(setAsked, () => setAsked(summary));
  const answer = (yes: boolean) => {
    setAsked(null);
    if (yes && asked) attempt(remove(id, asked));
  };
  return (
    <>
      <IconButton icon="trash" label={t("matches.forget")} onClick={ask} />
      {asked && (
        <Question
          title={t("matches.forget")}
          text={removalQuestion(asked)}
          yes={t(`removal.${partingFrom(asked)}.yes`)}
          onAnswer={answer}
        />
      )}
    </>
  );
}

function standing({ deals, totals, winner }: Match, seat: Seat | null, ended: boolean): string {
  const [us, them] = teamsFor(seat);
  if (ended && !winner) return t("matches.abandoned", { us: totals[us], them: totals[them] });
  if (!deals) return t("matches.not_started");
  if (winner && seat)
    return t(winner === teamOf(seat) ? "matches.won" : "matches.lost", { us: totals[us], them: totals[them] });
  return [us, them].map((team) => `${teamName(team, seat)} ${n(totals[team])}`).join(t("common.separator"));
}
