import { useEffect, useRef, useState } from "preact/hooks";
import { type Key, t } from "../i18n";
import { Dialog } from "../shared/Dialog";
import { Icon } from "../shared/Icon";
import { NoticePage } from "../shared/PageHeader";
import { SharedLink } from "../shared/QrCode";
import { Clock } from "./Clock";
import { useTeam } from "./following";
import { Lost } from "./Lost";
import { forgetTeam, linkTo, myConcours, rememberConcours, useLinkToken } from "./links";
import { namesAt, Rank, roundOf, TeamHeader, ToAll, waitingText } from "./OwnPlace";
import { WaitingPage } from "./online/WaitingPage";
import { PublicPage } from "./PublicPage";
import { Reporting } from "./Reporting";
import type { Game, TeamView } from "./types";

/** The token stays in the address, so that the link survives a scanner's own browser, which keeps no storage. */
export function TeamPage({ id }: { id: string }) {
  const [held] = useState(() => Object.values(myConcours.get()[id]?.teams ?? {})[0]);
  const token = useLinkToken() ?? held;
  return token ? (
    <FollowedTeam key={token} id={id} token={token} />
  ) : (
    <WaitingPage id={id}>
      <PublicPage id={id} />
    </WaitingPage>
  );
}

function FollowedTeam({ id, token }: { id: string; token: string }) {
  const { view, notice, lost, refused, refresh } = useTeam(id, token);
  const [sharing, share] = useState(false);
  const change = useDrawChange(view);
  useEffect(() => {
    if (view) rememberConcours(id, { name: view.name, teams: { [view.team.id]: token } });
    else if (refused?.reason === "bad_link") forgetTeam(id, token);
  }, [view?.name, view?.team.id, refused]);
  if (!view) return <NoticePage text={notice}>{refused && refused.status !== 404 && <ToAll id={id} />}</NoticePage>;
  if (view.online) return <WaitingPage id={id} invitation={{ view, token }} />;
  const { game, team } = view;
  return (
    <main class="concours-page team-page" data-version={view.version}>
      <TeamHeader view={view} />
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
      <ToAll id={id} />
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

function Seat({ game, team }: { game: Game; team: number }) {
  const partner = game.at.sides[game.side]?.filter((each) => each !== team) ?? [];
  return (
    <>
      <div class="own-seat" role="status">
        <p class="table-number">{t("concours.at_table", { number: game.at.number })}</p>
        <p class="help">{t("concours.sit", { side: t(game.side ? "team.EW" : "team.NS") })}</p>
        {partner.length > 0 && <p class="company">{t("concours.with", { name: namesAt(game, partner) })}</p>}
        <p class="company">{t("concours.against", { name: namesAt(game, game.at.sides[1 - game.side]) })}</p>
      </div>
      {game.ends_at !== null && <Clock endsAt={game.ends_at} />}
    </>
  );
}
