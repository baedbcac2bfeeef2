import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { isolate, t } from "../../i18n";
import { useFetched } from "../../shared/fetched";
import { attempt } from "../../shared/Toasts";
import type { Sent } from "../../shared/types";
import type { Concours, Round, Table } from "../types";
import { groupOf, teamName } from "../words";

/** Up to so many teams fit on a laptop's screen, and need no field to find them. */
export const SCREENFUL = 20;

export type Entrant = Sent["HallTeam"];
export type Link = Sent["Link"];
export type Result = Sent["TableResult"]["result"];

export interface Desk {
  id: string;
  token: string;
  /** The link with which this page writes. */
  own: Link;
  concours: Concours;
  /** Sends a change until it is answered, across a reload too, and then shows it. The path follows the concours's own. */
  change: <T>(path: string, body: object, prefix?: "page" | "api", ifRefused?: string) => Promise<T | null>;
}

export const DeskContext = createContext<Desk | null>(null);

export function useDesk(): Desk {
  return useContext(DeskContext) as Desk;
}

/** Runs one piece of work at a time, so that a double click does it once. A toast says why it failed. */
export function useWork(): [boolean, (work: () => Promise<unknown>) => Promise<boolean>] {
  const [busy, setBusy] = useState(false);
  const run = async (work: () => Promise<unknown>) => {
    if (busy) return false;
    setBusy(true);
    return attempt(work()).finally(() => setBusy(false));
  };
  return [busy, run];
}

/** Names come with their numbers, which are what people write on a slip and call out in a hall. */
export function numbered(concours: Concours, side: number[]): string {
  return side.map((team) => t("desk.numbered", { number: team, name: isolate(teamName(concours, team)) })).join(" + ");
}

/** A team's name, with its pool or knock-out where the round has several. */
export function withGroup(name: string, round: Round, team: number): string {
  const group = groupOf(round, team);
  return group ? `${name} (${group.replace(/ (?=\S+$)/, "\u00a0")})` : name;
}

export function resultOf(table: Table): Result {
  return table.forfeit ?? table.scores;
}

export function resultText(result: Result | "disputed"): string {
  if (Array.isArray(result)) return t("desk.scores", { first: result[0], second: result[1] });
  return t(`desk.result.${result ?? "none"}`);
}

/** What the concours gives to this page's link. It is asked again whenever `turn` changes. */
export function useRead<T>(path: string, turn: unknown): [T | null, string] {
  const { id, token } = useDesk();
  return useFetched<T>(`/page/concours/${id}${path}`, turn, token);
}
