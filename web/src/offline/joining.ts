// Sending the matches that ended in this browser to the player's history. The server takes each once, however often
// it is sent, so a lost answer, a reload or a second tab needs no care.
import { becomePlayer, loadMe } from "../players/me";
import { askPython, Failure, request } from "../shared/api";
import type { Sent } from "../shared/types";
import { matchesHere } from "./device";
import { fateOf, fates, noteFate } from "./fates";
import { playsLocally, serverless } from "./mode";

const UPLOAD_MS = 60_000;
const RETRY_MS = 15_000;
/** Sending the same match again would get the same refusal. */
const FINAL = [403, 413, 422];
/** The match was abandoned in its first deal, or cannot be read. */
const NO_PARCEL = ["no_such_match", "storage_damaged"];

let underWay: Promise<void> = Promise.resolve();
let retry: ReturnType<typeof setTimeout> | undefined;

/** It never fails. Whatever could not be sent now is tried again later. */
export function joinHistory(): void {
  if (serverless || !playsLocally()) return;
  underWay = underWay.then(joinAll).catch(() => {
    clearTimeout(retry);
    retry = setTimeout(joinHistory, RETRY_MS);
  });
}

async function joinAll(): Promise<void> {
  const isDue = ({ table, match }: Sent["PastMatch"]) => !fateOf(table, match) && !fates.get().apart.includes(table);
  const ended = (await matchesHere()).reverse();
  if (!ended.some(isDue)) return;
  // Whoever played them may have been erased meanwhile, on another device.
  await loadMe();
  for (const match of ended) if (isDue(match)) await join(match);
}

async function join({ table, match }: Sent["PastMatch"]): Promise<void> {
  try {
    const body = await askPython<object>("GET", `/page/tables/${table}/parcel?match=${match}`);
    await becomePlayer();
    const extras = { body, retry: true, patience: UPLOAD_MS };
    noteFate(table, match, await request<Sent["JoinedMatch"]>("POST", "/page/me/offline-matches", extras));
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const { status, reason, params } = error;
    if (reason && (FINAL.includes(status) || NO_PARCEL.includes(reason))) noteFate(table, match, { reason, params });
    // A bug that one match runs into must not hold up the later ones. The next page tries it again.
    else if (status !== 500) throw error;
  }
}
