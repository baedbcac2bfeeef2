import { playsOf } from "../shared/seats";
import type { Seat, View } from "../shared/types";
import { tricksPlayed } from "./stage";

export function isDoubling(action: string): action is "coinche" | "surcoinche" {
  return action === "coinche" || action === "surcoinche";
}

/**
 * The call in a seat's bubble: its last one, during the auction. A coinche or a take can end the calls at once, so it
 * stays until its seat plays or declares, or nobody would see it said.
 */
export function callOnShow(view: View, seat: Seat): string | undefined {
  // A pass of Belote's first round would read as an answer in the second.
  if (view.phase === "auction" && view.turned && view.turn === seat) return undefined;
  if (view.phase === "auction") return view.calls.filter((call) => call.seat === seat).at(-1)?.action;
  const moves = [...(view.trick ? playsOf(view.trick) : []), ...view.declarations];
  if (tricksPlayed(view) > 0 || moves.some((move) => move.seat === seat)) return undefined;
  if (view.turned) return view.contract?.taker === seat ? view.contract.bid : undefined;
  const calls = view.calls.filter(({ action }) => action !== "pass");
  const lastBid = calls.map(({ action }) => isDoubling(action)).lastIndexOf(false);
  return calls.slice(lastBid + 1).find((call) => call.seat === seat)?.action;
}
