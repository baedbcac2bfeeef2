import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Contents } from "../coach/types";
import { SEATS } from "../shared/seats";
import type { Names, Seat } from "../shared/types";

export interface Reviewing {
  /** The path that all of this review's routes begin with. */
  path: string;
  contents: Contents;
  names: Names;
  /** The seat at the bottom of the table. */
  viewer: Seat;
  setViewer: (seat: Seat) => void;
  allHands: boolean;
  setAllHands: (all: boolean) => void;
}

export const ReviewContext = createContext<Reviewing | null>(null);

export function useReview(): Reviewing {
  return useContext(ReviewContext) as Reviewing;
}

/** The players' names. A record calls a bot "Bot (club)", which is dropped so that it is named by its seat. */
export function namesOf({ players }: Contents): Names {
  return Object.fromEntries(SEATS.map((seat) => [seat, { name: players[seat]?.replace(/^Bot \(\w+\)$/, "") ?? null }]));
}
