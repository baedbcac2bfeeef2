// What bots did in people's seats: standing in, when time ran out, before someone sat down or after they left.
import type { Contents, Move } from "../coach/types";
import { SEATS } from "../shared/seats";
import type { Contract, Seat } from "../shared/types";
import type { Reader } from "./reader";

export type StandIn = Move & { place: number };

/** The seats that are told as a person's. The reader's is one, even if they have left it to a bot. */
export function peopleOf({ names, own }: Reader): Seat[] {
  return SEATS.filter((seat) => seat === own || !names[seat]?.bot);
}

export function standInsOf(reader: Reader & { contents: Contents }, deal: number): StandIn[] {
  const people = peopleOf(reader);
  const moves = reader.contents.by_bots[deal - 1] ?? [];
  return moves.filter(({ seat }) => people.includes(seat)).map((move) => ({ ...move, standIn: true }));
}

/** A deal's actions, or their steps so far, with a mark on each that a stand-in made. */
export function marked<T extends Move | null | undefined>(moves: readonly T[], standIns: StandIn[]): T[] {
  const places = new Set(standIns.map(({ place }) => place));
  return moves.map((move, place) => (move && places.has(place) ? { ...move, standIn: true } : move));
}

/** Whether a stand-in made the contract's bid. No bid is made twice in a deal. */
export function tookByStandIn({ bid }: Contract, moves: Move[]): boolean {
  return moves.some(({ action, standIn }) => standIn && action === bid);
}
