// A list as the server has read it, and its names as they would be entered.
import { useEffect, useState } from "preact/hooks";
import { request } from "../../shared/api";
import type { Sent } from "../../shared/types";

export type TeamList = Sent["TeamList"];
export type Line = Sent["ListLine"];
export type Check = Sent["ListCheck"];
export type Outcome = Check["names"][number];

export interface Organiser {
  id: string;
  token: string;
}

/** The sheet and the columns, where the organiser has picked them. */
export interface Picked {
  tab?: number;
  columns?: number[];
}

const READING_PATIENCE_MS = 30_000;
const TYPING_PAUSE_MS = 200;

export function readList({ id, token }: Organiser, body: Blob, { tab, columns = [] }: Picked): Promise<TeamList> {
  const query = new URLSearchParams({ id, ...(tab !== undefined && { tab: String(tab) }) });
  for (const column of columns) query.append("column", String(column));
  return request("POST", `/page/concours/lists?${query}`, { body, token, retry: true, patience: READING_PATIENCE_MS });
}

interface Checked {
  /** The lines that were asked about. While the organiser types, they are older than those on the page. */
  lines?: Line[];
  check?: Check;
  /** By the line's place in the list. */
  outcomes: Map<number, Outcome | undefined>;
  error?: unknown;
}

/** It is asked again whenever the lines or `turn` change. */
export function useChecked({ id, token }: Organiser, lines: Line[], turn: unknown): Checked {
  const [checked, setChecked] = useState<Checked>({ outcomes: new Map() });
  useEffect(() => {
    let wanted = true;
    const places = lines.flatMap((line, place) => (line.taken ? place : []));
    const ask = () =>
      request<Check>("POST", `/page/concours/${id}/list/check`, {
        body: { names: takenNames(lines) },
        token,
        retry: true,
      }).then(
        (check) =>
          wanted &&
          setChecked({ lines, check, outcomes: new Map(places.map((place, at) => [place, check.names[at]])) }),
        (error) => wanted && setChecked({ outcomes: new Map(), error }),
      );
    const timer = setTimeout(ask, TYPING_PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [lines, turn]);
  return checked;
}

export function takenNames(lines: Line[]): string[] {
  return lines.filter(({ taken }) => taken).map(({ name }) => name);
}

/** Whether a name cannot be entered, or only with a number after it. */
export function needsALook(outcome: Outcome | undefined, typed = ""): boolean {
  if (typeof outcome !== "string") return outcome !== undefined;
  return outcome !== typed.trim().split(/\s+/).join(" ");
}
