// Who is reading a review, and so who "you" is.
import { useEffect, useState } from "preact/hooks";
import { summarise } from "../home/matches";
import { t } from "../i18n";
import { shortName } from "../i18n/words";
import { me } from "../players/me";
import { request } from "../shared/api";
import { myTables, tokenFor } from "../shared/myTables";
import type { Names, Seat, Sent } from "../shared/types";

export interface Reader {
  names: Names;
  /** The seat that the reader played. No other is ever called "you". */
  own: Seat | null;
  /** The seat whose story is told. It is their own until they pick another. */
  followed: Seat | null;
}

/** The seat that this browser's player had in a match that has ended. An uploaded record is nobody's. */
async function seatPlayed(source: string): Promise<Seat | null> {
  if (!me.get() || !source.includes("-")) return null;
  return (await request<Sent["SeatPlayed"]>("GET", `/page/history/${source}`, { retry: true })).seat;
}

/** The seat that this browser or its player has at the table, or has left. */
async function seatHeld(source: string): Promise<Seat | null> {
  const [table = "", match] = source.split("-");
  const summary = tokenFor(table) || (match && me.get()) ? await summarise(table).catch(() => null) : null;
  return summary?.seat ?? myTables.get()[table]?.left?.seat ?? null;
}

/**
 * The reader's seat in the match under review, or undefined while the server is being asked. The address cannot say,
 * since it may have been sent by another player.
 */
export function useOwnSeat(source: string): Seat | null | undefined {
  const [own, setOwn] = useState<Seat | null>();
  useEffect(() => {
    Promise.all([seatPlayed(source).catch(() => null), seatHeld(source)]).then(([played, held]) =>
      setOwn(played ?? held),
    );
  }, []);
  return own;
}

/** The seat whose side comes first, and has the colour of "us". */
export function homeOf({ own, followed }: Reader): Seat {
  return own ?? followed ?? "S";
}

/** A player's name on its own, as a label. */
export function labelOf({ names, own }: Reader, seat: Seat, standIn = false): string {
  if (standIn) return t("review.stand_in");
  return seat === own ? t("seat.you") : shortName(names, seat);
}

/** A player's name as it follows "by". */
export function byWhom({ names, own }: Reader, seat: Seat, standIn = false): string {
  if (standIn) return t("review.by_stand_in");
  return seat === own ? t("contract.you") : shortName(names, seat);
}

/** The last part of the key of a text about a player, which is in the second person only for the reader. */
export function voiceOf({ own }: Reader, seat: Seat): "you" | "other" {
  return seat === own ? "you" : "other";
}
