import { listOf, t } from "../i18n";
import { nameOr } from "../i18n/words";
import { deleteHere } from "../offline/device";
import { twinsOf } from "../offline/fates";
import { isLocal } from "../offline/ids";
import { findSeat, maySeekSeat } from "../players/access";
import { unlist } from "../players/places";
import { gameAndRulesName } from "../rules/words";
import { Failure, type Insistence, insist, request } from "../shared/api";
import { runErrand } from "../shared/errands";
import { dropToken, forget, tokenFor } from "../shared/myTables";
import type { Seat, Sent } from "../shared/types";

export type Summary = Sent["TableMatches"];

/** A table's matches, and what this browser is there. Any token that has ended is dropped on the way. */
export async function summarise(id: string, insistence?: Insistence): Promise<Summary> {
  if (!tokenFor(id) && maySeekSeat(id)) await findSeat(id);
  const [path, token] = [`/page/tables/${id}/matches`, tokenFor(id)];
  try {
    if (insistence) return await insist<Summary>("GET", path, { token, ...insistence });
    return await request<Summary>("GET", path, { token });
  } catch (error) {
    if (!(token && error instanceof Failure && error.status === 401)) throw error;
    dropToken(id, token);
    return summarise(id, insistence);
  }
}

/** A table's game and rules, and the other people at it. */
export function rulesAndCompany({ seat, names, rules, rules_name }: Summary | Sent["UnfinishedTable"]): string {
  const friends = Object.entries(names).flatMap(([other, name]) => (other === seat ? [] : nameOr(name, other as Seat)));
  return [gameAndRulesName(rules, rules_name), listOf(friends)].filter(Boolean).join(t("common.separator"));
}

/**
 * What removing a table from the list must do there, so that nobody is left waiting for this browser: leave the seat to
 * a bot if others are seated, or else abandon a match that nobody could go on with.
 */
export function partingFrom({ seat, host, names, given, over, matches }: Summary): "leave" | "abandon" | "forget" {
  if (Object.keys(names).some((other) => other !== seat)) return seat ? "leave" : "forget";
  if (over || given) return "forget";
  if (matches[0]?.deals) return seat || host ? "abandon" : "forget";
  return seat ? "leave" : "forget";
}

export async function remove(id: string, summary: Summary): Promise<void> {
  if (isLocal(id)) {
    await deleteHere(id);
    for (const twin of twinsOf(id)) forget(twin);
    await Promise.all(twinsOf(id).map((twin) => unlist("tables", twin)));
    return;
  }
  const [parting, token] = [partingFrom(summary), tokenFor(id)];
  const body = parting === "abandon" ? { match: summary.matches[0]?.match } : {};
  const parted = parting !== "forget" && runErrand(`/page/tables/${id}/${parting}`, token, body);
  forget(id);
  try {
    await Promise.all([parted, unlist("tables", id)]);
  } catch (error) {
    // A token that has ended holds no seat, which is what was wanted.
    if (!(error instanceof Failure && error.status === 401)) throw error;
  }
}
