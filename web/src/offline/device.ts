// What this device keeps, read and deleted without starting the engine.
import { Failure, NOT_STORED } from "../shared/failure";
import { forget, myTables } from "../shared/myTables";
import { SEATS } from "../shared/seats";
import type { Seat, Sent } from "../shared/types";
import { forgetSheet, mySheets } from "../sheet/mySheets";
import { troubleOf } from "./database";
import { eraseDurable } from "./durable";
import { isLocal } from "./ids";
import { type EndedMatch, Logs } from "./logs";
import { playsLocally, root } from "./mode";
import { lookAtPersistence, noteTrouble } from "./persistence";

export interface StoredHere {
  id: string;
  kind: "table" | "sheet";
  /** When it last changed, in seconds since 1970. */
  at: number;
  /** Whether it is a table whose match has begun and not ended. */
  playing: boolean;
}

const SHEET = "sheet:";
/** Python takes any token for the device's own player. */
const ANY_TOKEN = "local";

let opened: Logs | undefined;

function logs(): Logs {
  opened ??= new Logs(root);
  return opened;
}

/** Storage that cannot be read gives nothing, and `storage` says why. Someone who plays only online gets no database. */
async function read<T>(rows: (logs: Logs) => Promise<T[]>): Promise<T[]> {
  if (!playsLocally()) return [];
  try {
    return await rows(logs());
  } catch (error) {
    noteTrouble(troubleOf(error).code);
    return [];
  }
}

/** The last changed first. */
export async function storedHere(): Promise<StoredHere[]> {
  const heads = (await read((logs) => logs.heads())).sort((a, b) => b.at - a.at);
  return heads.map(({ log, at, playing }) => {
    return { id: log.replace(SHEET, ""), kind: log.startsWith(SHEET) ? "sheet" : "table", at, playing };
  });
}

export async function hasUnfinishedMatch(): Promise<boolean> {
  return (await storedHere()).some(({ playing }) => playing);
}

/** The ended matches, newest first, as lines of a player's history. Guided deals are left out, as on a server. */
export async function matchesHere(): Promise<Sent["PastMatch"][]> {
  const rows = (await read((logs) => logs.endedMatches())).filter(({ format }) => format === "match");
  return rows.sort((a, b) => b.ended_at - a.ended_at).map((row) => pastMatch(row.log, row));
}

function pastMatch(table: string, row: EndedMatch): Sent["PastMatch"] {
  const { number, ended_at, format, ns, ew, winner } = row;
  const seats: Record<Seat, { name?: string | null; bot?: string }> = JSON.parse(row.seats);
  const names = SEATS.map((seat) => [seat, { name: seats[seat].name ?? null, bot: seats[seat].bot ?? null }]);
  return {
    table,
    match: number,
    ended_at,
    game: JSON.parse(row.rules).game,
    format,
    seat: SEATS.find((seat) => !seats[seat].bot) as Seat,
    names: Object.fromEntries(names),
    totals: { NS: ns, EW: ew },
    winner,
    rating_change: null,
    forfeited: false,
  };
}

/** A browser that is killed may lose its latest localStorage, so the lists there are made up from the logs. */
export async function relistStored(): Promise<void> {
  if (playsLocally()) lookAtPersistence();
  const stored = await storedHere();
  const missing = (kind: string, listed: object, entry: object) => {
    const lost = stored.filter((each) => each.kind === kind && !(each.id in listed));
    return Object.fromEntries(lost.map(({ id, at }) => [id, { ...entry, visited: at * 1000 }]));
  };
  const tables = missing("table", myTables.get(), { hostToken: ANY_TOKEN });
  const writable = Object.entries(mySheets.get()).filter(([, { token }]) => token);
  const sheets = missing("sheet", Object.fromEntries(writable), { token: ANY_TOKEN });
  if (Object.keys(tables).length) myTables.update(tables);
  if (Object.keys(sheets).length) mySheets.update(sheets);
}

/** Deletes a sheet, or a table with all its matches. */
export async function deleteHere(id: string): Promise<void> {
  try {
    await Promise.all([logs().delete(id), logs().delete(SHEET + id)]);
  } catch (error) {
    const { code } = troubleOf(error);
    throw new Failure(NOT_STORED, code, code);
  }
  unlist(id);
}

/** Deletes every table and sheet, also for a player who has since opted out. */
export async function eraseAllHere(): Promise<void> {
  await Promise.all([logs().erase(), eraseDurable()]).catch((error) => {
    // A browser that refuses all storage has nothing to erase.
    if (error?.name !== "SecurityError") throw error;
  });
  noteTrouble("");
  for (const id of Object.keys({ ...myTables.get(), ...mySheets.get() }).filter(isLocal)) unlist(id);
}

function unlist(id: string): void {
  if (id in myTables.get()) forget(id);
  if (id in mySheets.get()) forgetSheet(id);
}
