import { useEffect, useState } from "preact/hooks";
import { language, listOf, n, t } from "../i18n";
import { explain, nameOr, teamName } from "../i18n/words";
import { reviewAddress } from "../review/address";
import { rulesName } from "../rules/words";
import { Failure, request } from "../shared/api";
import { downloadRecord } from "../shared/download";
import { Icon, IconButton } from "../shared/Icon";
import { dropToken, forget, myTables, tokenFor } from "../shared/myTables";
import { teamOf, teamsFor } from "../shared/seats";
import { useValue } from "../shared/store";
import { attempt } from "../shared/Toasts";
import type { Seat, Sent } from "../shared/types";

type Match = Sent["MatchLine"];
type Summary = Sent["TableMatches"];

const PAGE = 4;

async function summarise(id: string): Promise<Summary> {
  const token = tokenFor(id);
  try {
    return await request<Summary>("GET", `/page/tables/${id}/matches`, { token });
  } catch (error) {
    if (!(token && error instanceof Failure && error.status === 401)) throw error;
    dropToken(id, token);
    return summarise(id);
  }
}

export function MyMatches() {
  const tables = Object.entries(useValue(myTables)).sort(([, a], [, b]) => b.visited - a.visited);
  const [shown, setShown] = useState(PAGE);
  if (!tables.length) return null;
  return (
    <section class="paper panel" aria-labelledby="my-matches">
      <h2 id="my-matches">{t("matches.title")}</h2>
      <ul class="listing my-matches">
        {tables.slice(0, shown).map(([id, { visited }]) => (
          <TableRows key={id} id={id} visited={visited} />
        ))}
      </ul>
      {tables.length > shown && (
        <button type="button" class="link" onClick={() => setShown(shown + 2 * PAGE)}>
          {t("matches.more")}
        </button>
      )}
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
  const { seat, names, rules, given, over, finished, matches } = summary;
  const friends = Object.entries(names).flatMap(([other, name]) => (other === seat ? [] : nameOr(name, other as Seat)));
  const details = [rulesName(rules), ...(friends.length ? [listOf(friends)] : []), date].join(t("common.separator"));
  return (
    <>
      {matches.map((match, age) => (
        <li key={match.match}>
          <p>
            <strong>{given ? t("matches.one_deal") : standing(match, seat)}</strong>
            <span class="help">{age ? t("matches.earlier") : details}</span>
          </p>
          <div class="match-links">
            {(age > 0 || finished) && (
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
              <a class={over ? "button" : "button primary"} href={`/t/${id}`}>
                {t(over ? "matches.open" : "matches.resume")}
              </a>
            )}
          </div>
        </li>
      ))}
    </>
  );
}

function standing({ deals, totals, winner }: Match, seat: Seat | null): string {
  if (!deals) return t("matches.not_started");
  const [us, them] = teamsFor(seat);
  if (winner && seat)
    return t(winner === teamOf(seat) ? "matches.won" : "matches.lost", { us: totals[us], them: totals[them] });
  return [us, them].map((team) => `${teamName(team, seat)} ${n(totals[team])}`).join(t("common.separator"));
}
