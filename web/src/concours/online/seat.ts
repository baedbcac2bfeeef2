// Going to the seat that an online concours keeps for this browser's player.
import { useEffect } from "preact/hooks";
import { findSeat } from "../../players/access";
import { drawInPlace, routeHere } from "../../shared/addresses";
import { Failure, randomHex, request } from "../../shared/api";
import { replacePage } from "../../shared/back";
import { myTables } from "../../shared/myTables";
import { settings } from "../../shared/settings";
import { attempt } from "../../shared/Toasts";
import { type Followed, useOwnTeam } from "../following";
import { myConcours } from "../links";
import type { TeamView } from "../types";

/** The table at which the team is expected now, if any. */
export function tableOf(view: TeamView | null): string | null {
  return view?.game && view.game.at.state !== "in" ? view.game.at.id : null;
}

export async function goToTable(id: string, view: TeamView): Promise<void> {
  const [table, token] = [tableOf(view), myConcours.get()[id]?.teams?.[view.team.id]];
  if (!table) return;
  const found = await findSeat(table).catch(() => null);
  if (!found?.token && token) await takeFreeSeat(table, view.game?.side ? ["W", "E"] : ["N", "S"], token);
  // Back should lead to the concours, and not through each of its finished tables.
  if (routeHere().startsWith("/t/")) return replacePage(`/t/${table}`);
  // A whole round goes at once, and a thousand pages loading would hold it up for seconds.
  drawInPlace(`/t/${table}`);
}

/** For someone who joined their team after the draw. If the answer is lost, the seat is found as their player's. */
async function takeFreeSeat(table: string, [seat, ...others]: string[], token: string): Promise<void> {
  const body = { name: settings.get().name || undefined, key: randomHex() };
  try {
    await request("POST", `/page/tables/${table}/seats/${seat}`, { body, token, retry: true });
  } catch (error) {
    if (error instanceof Failure && error.reason === "already_seated") return;
    if (!others.length) throw error;
    await takeFreeSeat(table, others, token);
  }
}

/** Follows the player's team, and goes to each new table. It goes only once, so that the player can leave it. */
export function useCallToSeat(id: string, wanted = true): Followed<TeamView> {
  const own = useOwnTeam(id, wanted);
  const table = tableOf(own.view);
  useEffect(() => {
    if (own.view && table && !myTables.get()[table]?.visited) attempt(goToTable(id, own.view));
  }, [table]);
  return own;
}
