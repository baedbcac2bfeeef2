import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Asked } from "../coach/asking";
import type { Contents, LaidOut, Review } from "../coach/types";
import { SEATS } from "../shared/seats";
import type { Names, Result, Seat } from "../shared/types";
import type { Place } from "./address";
import type { Reader } from "./reader";
import type { Steps } from "./verdicts";

/** All that a board and its list of moves need to know, so that a puzzle can show them too. */
export interface Looking extends Reader {
  /** The seat at the bottom of the table. */
  viewer: Seat;
  /** Without it, the seat cannot be changed. */
  setViewer?: (seat: Seat) => void;
  allHands: boolean;
}

export interface Reviewing extends Looking {
  /** The path that all of this review's routes begin with. */
  path: string;
  contents: Contents;
  follow: (seat: Seat) => void;
  setAllHands: (all: boolean) => void;
}

/** The deal on show, and what the coach has said of it so far. */
export interface Shown {
  /** The path that this deal's routes begin with. */
  path: string;
  result: Result;
  deal: LaidOut;
  steps: Steps;
  asked: Asked<Review>;
  place: Place;
}

export const ReviewContext = createContext<Looking | null>(null);

export function useLooking(): Looking {
  return useContext(ReviewContext) as Looking;
}

export function useReview(): Reviewing {
  return useContext(ReviewContext) as Reviewing;
}

/** Who played. A record calls a bot "Bot (club)", and here it gets back the name that it had at the table. */
export function namesOf({ players }: Pick<Contents, "players">): Names {
  const playerAt = (seat: Seat) => {
    const bot = players[seat]?.match(/^Bot \((\w+)\)$/)?.[1];
    return bot ? { name: null, bot } : { name: players[seat] ?? null };
  };
  return Object.fromEntries(SEATS.map((seat) => [seat, playerAt(seat)]));
}
