// A player's attempts at the deals of the day.
import { t } from "../i18n";
import { written } from "../i18n/dates";
import { becomePlayer } from "../players/me";
import type { Game } from "../rules/games";
import { goTo } from "../shared/addresses";
import { request } from "../shared/api";
import { settings } from "../shared/settings";
import type { Result, Sent, Team, View } from "../shared/types";

export type Attempt = Sent["DailyAttempt"];

const DEALS = 4;

export function isDaily(view: View): boolean {
  return view.page.format === "daily";
}

export function dailyAddress(game: Game): string {
  return `/daily?game=${game}`;
}

/** Goes to this player's table for today. The server keeps one for each, so asking again is harmless. */
export async function playToday(game: Game): Promise<void> {
  await becomePlayer();
  const body = { game, pace: settings.get().pace };
  const { id } = await request<Sent["DailyTable"]>("POST", "/page/daily", { body, retry: true });
  goTo(`/t/${id}`);
}

export function progressOf({ played }: Attempt): string {
  return t("daily.progress", { played, deals: DEALS });
}

/** A rank is not worth saying when nobody else has played. */
export function rankOf({ rank, players }: Attempt): { rank: number; players: number } | null {
  return rank && players > 1 ? { rank, players } : null;
}

/** A side's points less the other's. */
export function leadIn(results: Result[], team: Team = "NS"): number {
  const lead = results.reduce((sum, { scores }) => sum + scores.NS - scores.EW, 0);
  return team === "NS" ? lead : -lead;
}

/** The server's day, which is the same for every reader whatever their time zone. */
export function dayName(day: string): string {
  return written(new Date(day), { day: "numeric", month: "long", timeZone: "UTC" });
}
