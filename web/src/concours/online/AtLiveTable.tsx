// What a live table shows and does because it is a concours's.
import { t } from "../../i18n";
import { teamName } from "../../i18n/words";
import { me } from "../../players/me";
import { Icon } from "../../shared/Icon";
import { teamOf } from "../../shared/seats";
import { useValue } from "../../shared/store";
import type { View } from "../../shared/types";
import { Clock, clockText, useSecondsLeft } from "../Clock";
import { useFollowed, useOwnTeam } from "../following";
import type { TeamView } from "../types";
import { useCallToSeat } from "./seat";

/** A round's end seldom moves, and every player at every table asks. */
const ROUND_END_MS = 30_000;

export function concoursPage({ page, seat }: View): string {
  return `/concours/${page.concours}${seat ? "/team" : ""}`;
}

/** Why a concours's table ended before its last deal. Only the concours knows of a forfeit that its organiser gave. */
export function useCutShortText({ id, page: { concours = "", forfeited = [] }, seat }: View): string | undefined {
  const table = useOwnTeam(concours, Boolean(concours && seat)).view?.game?.at;
  if (!concours) return undefined;
  const side = (table?.id === id && table.forfeit) || (forfeited.length > 1 ? "both" : forfeited[0]);
  if (!side) return t("online.ended");
  if (side === "both") return t("online.forfeit.both");
  if (!seat) return t("online.forfeit.side", { side: teamName(side, null) });
  return t(side === teamOf(seat) ? "online.forfeit.us" : "online.forfeit.them");
}

/** Whoever stays on a finished table's last panel is still called to the next round. */
export function AwaitingNextRound({ id }: { id: string }) {
  useCallToSeat(id);
  return null;
}

export function ConcoursInMenu({ id, view }: { id: string; view: View }) {
  const game = useOwnTeam(id, Boolean(view.seat)).view?.game;
  return (
    <>
      {game?.at.id === view.id && game.ends_at !== null && view.phase !== "over" && <Clock endsAt={game.ends_at} />}
      <a class="button" href={`/concours/${id}`}>
        <Icon name="podium" /> {t("concours.to_all")}
      </a>
    </>
  );
}

/** When this table's round ends, if it is a concours's with a time limit. */
export function useRoundEnd({ id, seat, phase, page: { concours } }: View): number | null {
  const path = useValue(me) && concours && seat ? `/page/me/concours/${concours}` : null;
  const game = useFollowed<TeamView>(path, ROUND_END_MS).view?.game;
  return game?.at.id === id && phase !== "over" ? game.ends_at : null;
}

export function TimeLeft({ endsAt }: { endsAt: number }) {
  const left = useSecondsLeft(endsAt);
  return (
    <span class="caption time-left" title={t(left ? "concours.time_left" : "concours.time_up")}>
      {left ? clockText(left) : t("online.last_deal")}
    </span>
  );
}
