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

/** Who played. A record calls a bot "Bot (club)", and here it gets back the name that it had at the table. */
export function namesOf({ players }: Contents): Names {
  const playerAt = (seat: Seat) => {
    const bot = players[seat]?.match(/^Bot \((\w+)\)$/)?.[1];
    return bot ? { name: null, bot } : { name: players[seat] ?? null };
  };
  return Object.fromEntries(SEATS.map((seat) => [seat, playerAt(seat)]));
}
