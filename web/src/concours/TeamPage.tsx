import { useEffect, useRef, useState } from "preact/hooks";
import { isolate, type Key, listOf, n, t } from "../i18n";
import { Dialog } from "../shared/Dialog";
import { Icon } from "../shared/Icon";
import { NoticePage, PageHeader } from "../shared/PageHeader";
import { SharedLink } from "../shared/QrCode";
import { Clock } from "./Clock";
import { useTeam } from "./following";
import { Lost } from "./Lost";
import { forgetTeam, linkTo, myConcours, rememberConcours, useLinkToken } from "./links";
import { PublicPage } from "./PublicPage";
import { Reporting } from "./Reporting";
import type { Game, TeamView } from "./types";
import { stageName, winsText } from "./words";

/** The token stays in the address, so that the link survives a scanner's own browser, which keeps no storage. */
export function TeamPage({ id }: { id: string }) {
  const [held] = useState(() => Object.values(myConcours.get()[id]?.teams ?? {})[0]);
  const token = useLinkToken() ?? held;
  return token ? <FollowedTeam key={token} id={id} token={token} /> : <PublicPage id={id} />;
}

function FollowedTeam({ id, token }: { id: string; token: string }) {
  const { view, notice, lost, refused, refresh } = useTeam(id, token);
  const [sharing, share] = useState(false);
  const change = useDrawChange(view);
  useEffect(() => {
    if (view) rememberConcours(id, { name: view.name, teams: { [view.team.id]: token } });
    else if (refused?.reason === "bad_link") forgetTeam(id, token);
  }, [view?.name, refused]);
  const toAll = (
    <a class="button on-felt" href={`/concours/${id}`}>
      <Icon name="podium" /> {t("concours.to_all")}
    </a>
  );
  if (!view) return <NoticePage text={notice}>{refused && refused.status !== 404 && toAll}</NoticePage>;
  const { game, team } = view;
  return (
    <main class="concours-page team-page" data-version={view.version}>
      <PageHeader title={view.name} />
      <p class="concours-terms own-team">{t("concours.own", { number: team.id, name: isolate(team.name) })}</p>
      {view.over && <Rank view={view} />}
      <section class="paper panel stack where">
        {change && (
          <p class="verdict" role="alert">
            {t(change)}
          </p>
        )}
        {view.round > 0 && (game || !view.over) && <h2>{roundOf(view)}</h2>}
        {game && game.at.state !== "in" && <Seat game={game} team={team.id} />}
        {game && <Reporting key={seatOf(view)} id={id} token={token} game={game} refresh={refresh} />}
        {(!game || game.at.state === "in") && <p role="status">{t(waitingText(view))}</p>}
      </section>
      {!view.over && (view.round > 1 || game?.at.state === "in") && <Rank view={view} />}
      {toAll}
      <button type="button" class="button on-felt" data-do="pass-on" onClick={() => share(true)}>
        <Icon name="share" /> {t("concours.pass_on")}
      </button>
      {sharing && (
        <Dialog title={t("concours.pass_on")} onClose={() => share(false)}>
          <div class="stack">
            <p>{t("concours.pass_on.help")}</p>
            <SharedLink path={linkTo(id, "team", token)} />
          </div>
        </Dialog>
      )}
      {lost && <Lost />}
    </main>
  );
}

/** It differs whenever the team has to get up. */
function seatOf({ round, game, bye }: TeamView): string {
  return JSON.stringify([round, game?.at.number, game?.at.sides, bye]);
}

/** What to tell a team whose draw was altered or taken back while it had this page open. */
function useDrawChange(view: TeamView | null): Key | undefined {
  const last = useRef<{ seat: string; round: number; change?: Key }>(null);
  if (!view) return undefined;
  const [before, seat, { round }] = [last.current, seatOf(view), view];
  if (before?.seat !== seat) {
    const change = round === before?.round ? "concours.altered" : "concours.taken_back";
    last.current = { seat, round, change: before && round <= before.round ? change : undefined };
  }
  return view.game?.at.state === "in" ? undefined : last.current?.change;
}

function roundOf({ round, knockout }: TeamView): string {
  if (!knockout) return t("concours.round", { number: round });
  if (knockout.consolante) return t("concours.consolante");
  return knockout.left < 2 ? t("concours.knockout") : stageName(knockout.left);
}

function waitingText({ over, team, round, bye, game, knockout }: TeamView): Key {
  if (over) return "concours.wait.over";
  if (team.withdrawn) return "concours.wait.withdrawn";
  if (!round) return "concours.wait.first";
  const lost = game?.at.scores && (game.at.scores[game.side] ?? 0) <= (game.at.scores[1 - game.side] ?? 0);
  if (knockout && (knockout.left < 3 || lost)) return "concours.wait.done";
  if (bye) return knockout ? "concours.wait.through" : "concours.wait.bye";
  return game ? "concours.wait.next" : "concours.wait.late";
}

function Seat({ game, team }: { game: Game; team: number }) {
  const named = (teams: number[] = []) => listOf(teams.map((each) => isolate(game.names[each] ?? "")));
  const partner = game.at.sides[game.side]?.filter((each) => each !== team) ?? [];
  return (
    <>
      <div class="own-seat" role="status">
        <p class="table-number">{t("concours.at_table", { number: game.at.number })}</p>
        <p class="help">{t("concours.sit", { side: t(game.side ? "team.EW" : "team.NS") })}</p>
        {partner.length > 0 && <p class="company">{t("concours.with", { name: named(partner) })}</p>}
        <p class="company">{t("concours.against", { name: named(game.at.sides[1 - game.side]) })}</p>
      </div>
      {game.ends_at !== null && <Clock endsAt={game.ends_at} />}
    </>
  );
}

function Rank({ view: { placing, field, over } }: { view: TeamView }) {
  if (!placing) return null;
  const { rank = 0, wins = 0, points = 0, conceded = 0 } = placing;
  return (
    <section class="paper panel own-rank">
      <h2>{t(over ? "concours.rank.final" : "concours.rank.so_far")}</h2>
      <p>
        <strong>{n(rank)}</strong> {t("concours.rank.of", { count: field })}
      </p>
      <p class="help">{t("concours.rank.sum", { wins: winsText(wins), points, conceded })}</p>
    </section>
  );
}
