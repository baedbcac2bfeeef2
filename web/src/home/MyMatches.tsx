import { useEffect, useState } from "preact/hooks";
import { type Key, n, t } from "../i18n";
import { momentOf } from "../i18n/dates";
import { explain, teamName } from "../i18n/words";
import { useReviewable } from "../offline/AtTable";
import { twinsOf } from "../offline/fates";
import { isLocal } from "../offline/ids";
import { serverless } from "../offline/mode";
import { useOnItsOwn } from "../offline/reach";
import { useListed, usePlaces } from "../players/places";
import { withCostOfLeaving } from "../ratings/RatingChange";
import { reviewAddress } from "../review/address";
import { gameOf } from "../rules/games";
import { gameName } from "../rules/words";
import { linkToRoute } from "../shared/addresses";
import { Failure } from "../shared/api";
import { keptSeat } from "../shared/claims";
import { downloadRecord } from "../shared/download";
import { Icon, IconButton } from "../shared/Icon";
import { forget, myTables } from "../shared/myTables";
import { Question } from "../shared/Question";
import { teamOf, teamsFor } from "../shared/seats";
import { attempt } from "../shared/Toasts";
import type { Seat, Sent } from "../shared/types";
import { ListDialog } from "./ListDialog";
import { partingFrom, remove, rulesAndCompany, type Summary, summarise } from "./matches";
import { usePlayingHere } from "./Resume";

type Match = Sent["MatchLine"];

const PAGE = 5;
/** What a table of chosen hands is called. Any other goes by its score. */
const TITLES: Record<string, Key> = { daily: "daily.title", lesson: "lesson.start", retry: "matches.one_deal" };

/** The unfinished tables come first, so that none is buried under those that have ended since. */
export function MyMatches({ onClose }: { onClose: () => void }) {
  const unfinished = new Set([...(usePlaces()?.unfinished.map(({ id }) => id) ?? []), ...usePlayingHere()]);
  const rows = useListed("tables")
    .sort(([a], [b]) => Number(unfinished.has(b)) - Number(unfinished.has(a)))
    .map(([id, visited]) => <TableRows key={id} id={id} visited={visited} />);
  const alone = useOnItsOwn();
  return (
    <ListDialog
      title={t("matches.title")}
      rows={rows}
      page={PAGE}
      empty={alone ? t("away.no_tables.help") : undefined}
      footer={alone && !serverless ? <p class="help">{t("away.server_tables")}</p> : undefined}
      onClose={onClose}
    />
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
  const date = momentOf(visited / 1000);
  if (!summary) {
    return (
      <li>
        <p>
          {error !== null ? explain(error) : isLocal(id) && t("connection.opening")}
          <span class="help">{date}</span>
        </p>
        {error instanceof Failure && error.status === 404 && (
          <IconButton icon="trash" label={t("matches.forget")} onClick={() => forget(id)} />
        )}
      </li>
    );
  }
  const { seat, format, over, finished, matches } = summary;
  // Until a request for a seat is answered, this browser may hold a seat that it knows nothing of.
  const claiming = Boolean(myTables.get()[id]?.claim);
  const left = keptSeat(id, summary.kept_seats);
  const playing = Boolean(seat || left || claiming || (summary.host && !matches[0]?.deals));
  const way = over ? "matches.open" : playing ? "matches.resume" : "public.watch";
  const note = over || seat || claiming ? null : left ? t("matches.left") : summary.host ? null : t("matches.no_seat");
  const details = format === "daily" ? gameName(gameOf(summary.rules)) : rulesAndCompany(summary);
  const title = TITLES[format];
  return (
    <>
      {matches.map((match, age) => (
        <li key={match.match}>
          <p>
            <strong>{title ? t(title) : standing(match, seat, over || age > 0)}</strong>
            {age === 0 && note && <span class="help">{note}</span>}
            <span class="help">{age ? t("matches.earlier") : details}</span>
            {age === 0 && <span class="help">{date}</span>}
          </p>
          <div class="match-links">
            {age === 0 && !claiming && <Removal id={id} summary={summary} />}
            {(age > 0 ? match.deals > 0 : finished) && (
              <>
                <Review id={id} match={match.match} seat={seat} />
                <IconButton
                  icon="download"
                  label={t("match.download")}
                  onClick={() => attempt(downloadRecord(id, match.match))}
                />
              </>
            )}
            {age === 0 && (
              <a class={way === "matches.resume" ? "button primary" : "button"} {...linkToRoute(`/t/${id}`)}>
                {t(way)}
              </a>
            )}
          </div>
        </li>
      ))}
    </>
  );
}

function Review({ id, match, seat }: { id: string; match: number; seat: Seat | null }) {
  const reviewable = useReviewable(id, match);
  const label = t("review.title");
  return (
    reviewable && (
      <a class="icon-button" href={reviewAddress(...reviewable, seat)} aria-label={label} title={label}>
        <Icon name="chart" />
      </a>
    )
  );
}

function removalQuestion(id: string, summary: Summary): string {
  if (isLocal(id)) return t(twinsOf(id).length ? "removal.delete.joined" : "removal.delete");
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
          title={t(isLocal(id) ? "removal.delete.yes" : "matches.forget")}
          text={removalQuestion(id, asked)}
          yes={t(isLocal(id) ? "removal.delete.yes" : `removal.${partingFrom(asked)}.yes`)}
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
