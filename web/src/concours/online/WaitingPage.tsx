import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { listOf, t } from "../../i18n";
import { nameOf } from "../../i18n/words";
import { request } from "../../shared/api";
import { useAwaited } from "../../shared/fetched";
import { Confirmed, Form } from "../../shared/fields";
import { useLeaving } from "../../shared/leaving";
import { NoticePage } from "../../shared/PageHeader";
import { SharedLink } from "../../shared/QrCode";
import { settings } from "../../shared/settings";
import { useValue } from "../../shared/store";
import type { Sent } from "../../shared/types";
import { Clock } from "../Clock";
import { scoreText } from "../Draw";
import { useWork } from "../desk/context";
import { PHONE_MS } from "../following";
import { Lost } from "../Lost";
import { forgetTeam, linkTo, myConcours } from "../links";
import { namesAt, Rank, roundOf, TeamHeader, ToAll, waitingText } from "../OwnPlace";
import type { Game, TeamView } from "../types";
import { becomeNamed, OwnName } from "./naming";
import { DealsLink } from "./OnlineEntry";
import { CalendarLink, NextDraw, NextWeek } from "./Schedule";
import { goToTable, tableOf, useCallToSeat } from "./seat";

interface Props {
  id: string;
  /** The team whose link was opened. It can be joined by someone who is in none. */
  invitation?: { view: TeamView; token: string };
  /** What to show to someone who has neither a team nor a link. */
  children?: ComponentChildren;
}

/** Where a player waits between the rounds of an online concours, on any of their devices. */
export function WaitingPage({ id, invitation, children }: Props) {
  const { view, answered, notice, lost, refresh } = useCallToSeat(id);
  // Joining can make this browser a player, and it is that player who must then be asked about.
  const latest = useRef(refresh);
  latest.current = refresh;
  if (!answered) return <NoticePage text={notice} />;
  const shown = view ?? invitation?.view;
  if (!shown) return <>{children}</>;
  const { over, round, game, online, next_week } = shown;
  return (
    <main class="concours-page team-page" data-version={shown.version}>
      <TeamHeader view={shown} />
      {over && <Rank view={shown} />}
      {view || over ? (
        <Where id={id} view={shown} />
      ) : (
        invitation && <Joining id={id} token={invitation.token} refresh={() => latest.current()} />
      )}
      {view && !over && <Partner id={id} team={view.team.id} />}
      {!over && (round > 1 || game?.at.state === "in") && <Rank view={shown} />}
      {next_week && <NextWeek address={`/concours/${next_week}`} />}
      <ToAll id={id} />
      {online?.duplicate && round > 0 && <DealsLink id={id} class="button on-felt" />}
      {lost && <Lost />}
    </main>
  );
}

function Joining({ id, token, refresh }: { id: string; token: string; refresh: () => Promise<void> }) {
  const [name, setName] = useState(settings.get().name);
  const [busy, run] = useWork();
  const join = async () => {
    await becomeNamed(name);
    await request("POST", `/page/concours/${id}/team/players`, { token, retry: true });
    await refresh();
  };
  return (
    <Form class="paper panel stack" onSubmit={() => run(join)}>
      <p>{t("online.join.help")}</p>
      <OwnName name={name} onType={setName} />
      <button type="submit" class="button primary" data-do="join" disabled={busy}>
        {t("online.join")}
      </button>
    </Form>
  );
}

function Where({ id, view }: { id: string; view: TeamView }) {
  const [leaving, leave] = useLeaving();
  const { game, round, over, online, team } = view;
  const playing = game && game.at.state !== "in";
  const compared = online?.duplicate && !view.knockout && game?.at.scores && !game.at.forfeit;
  const waiting = waitingText(view);
  const expected = !["concours.wait.over", "concours.wait.withdrawn", "concours.wait.done"].includes(waiting);
  return (
    <section class="paper panel stack where">
      {round > 0 && (game || !over) && <h2>{roundOf(view)}</h2>}
      {playing ? (
        <>
          <p class="company">{t("concours.against", { name: namesAt(game, game.at.sides[1 - game.side]) })}</p>
          {game.ends_at !== null && <Clock endsAt={game.ends_at} />}
          <button
            type="button"
            class="button primary"
            data-do="sit"
            disabled={leaving || !tableOf(view)}
            onClick={() => leave(goToTable(id, view))}
          >
            {t("online.to_table")}
          </button>
        </>
      ) : (
        <>
          {game && <Outcome game={game} />}
          {compared && <p class="help">{t("online.compared")}</p>}
          {(!expected || view.bye) && <p>{t(waiting)}</p>}
          {expected && <p role="status">{t(round ? "online.wait.next" : "online.wait.first")}</p>}
          {expected && team.alone && !round && <p class="help">{t("online.enter.alone.help")}</p>}
          {expected && <NextDraw at={view.draw_at} first={!round} />}
          {expected && !round && online?.patience && (
            <p class="help">{t("online.patience", { minutes: Math.ceil(online.patience / 60) })}</p>
          )}
          {!round && online?.starts_at && <CalendarLink id={id} />}
          {!round && (
            <Confirmed question={t("online.leave.question")} onConfirm={() => leave(leaveTeam(id, team.id))}>
              {t("online.leave")}
            </Confirmed>
          )}
        </>
      )}
    </section>
  );
}

async function leaveTeam(id: string, team: number): Promise<void> {
  await request("POST", `/page/concours/${id}/leave`, { retry: true });
  forgetTeam(id, myConcours.get()[id]?.teams?.[team] ?? "");
  location.assign(`/concours/${id}`);
}

function Outcome({ game }: { game: Game }) {
  if (!game.at.scores) return <p>{t("online.sealed.help")}</p>;
  return (
    <ul class="listing own-result">
      {[game.side, 1 - game.side].map((side) => (
        <li key={side}>
          <p>{namesAt(game, game.at.sides[side])}</p>
          <b>{scoreText(game.at, side)}</b>
        </li>
      ))}
    </ul>
  );
}

/** The team's link, for as long as it has a seat with nobody in it. */
function Partner({ id, team }: { id: string; team: number }) {
  const token = useValue(myConcours)[id]?.teams?.[team];
  const path = `/page/concours/${id}/teams/${team}/players`;
  const [players] = useAwaited<Sent["TeamPlayers"]>(path, PHONE_MS, ({ free }) => free > 0);
  if (!players) return null;
  const names = listOf(players.names.map((name) => nameOf({ name })));
  if (!players.free)
    return players.names.length > 1 ? <p class="concours-terms">{t("online.pair", { names })}</p> : null;
  return (
    <section class="paper panel stack partner-link">
      <h2>{t("online.invite")}</h2>
      <p>{t(token ? "online.invite.help" : "online.invite.elsewhere")}</p>
      {token && <SharedLink path={linkTo(id, "team", token)} />}
    </section>
  );
}
