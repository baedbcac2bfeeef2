import { t } from "../i18n";
import type { Sent } from "../shared/types";
import { Clock } from "./Clock";
import { useTeam } from "./following";
import { linkTo } from "./links";

type Meeting = Sent["Meeting"];

export function teamPage({ concours }: Meeting, token?: string): string {
  return token ? linkTo(concours, "team", token) : `/concours/${concours}`;
}

/** What a team must know while it is on its table's score sheet: the clock, and when to go back. */
export function AtTheTable({ meeting, token, finished }: { meeting: Meeting; token: string; finished: boolean }) {
  const { view, refused, notice } = useTeam(meeting.concours, token);
  if (!view) return refused ? <p class="paper panel error">{notice}</p> : null;
  const { game } = view;
  const current = game?.round === meeting.round && JSON.stringify(game.at.sides) === JSON.stringify(meeting.sides);
  const playing = current && game.at.state !== "in";
  const movedOn = view.round > meeting.round ? "concours.sheet.past" : "concours.sheet.redrawn";
  const toAnswer = playing && game.at.reports[1 - game.side] !== null;
  return (
    <section class="at-the-table unprinted">
      {!current && <p role="alert">{t(movedOn)}</p>}
      {playing && game.ends_at !== null && <Clock endsAt={game.ends_at} />}
      <a class={`button ${finished || toAnswer || !playing ? "primary" : "on-felt"}`} href={teamPage(meeting, token)}>
        {t(playing ? (toAnswer ? "concours.sheet.answer" : "concours.sheet.send") : "concours.back")}
      </a>
    </section>
  );
}
