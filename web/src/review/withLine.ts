import { cardOf } from "../cards/notation";
import type { BetterLine, LaidOut, Position } from "../coach/types";
import { teamOf } from "../shared/seats";

/**
 * The deal as it would have gone if `line` had replaced its action at `step` and all that followed. This only moves
 * cards from hands to tricks: the server says who wins each trick, and its points.
 */
export function withLine(deal: LaidOut, step: number, line: BetterLine): LaidOut {
  const positions = deal.positions.slice(0, step);
  const outcomes = [...line.tricks];
  for (const { seat, action } of line.moves) {
    const before = positions.at(-1) as Position;
    const card = cardOf(action);
    if (!card) {
      positions.push(before);
      continue;
    }
    const begun = before.trick && before.trick.cards.length % 4 ? before.trick : { leader: seat, cards: [] };
    const cards = [...begun.cards, card];
    const won = cards.length === 4 ? outcomes.shift() : undefined;
    const points = { NS: 0, EW: 0, ...before.points };
    if (won) points[teamOf(won.winner)] += won.points;
    positions.push({
      contract: before.contract,
      hands: { ...before.hands, [seat]: before.hands[seat].filter((held) => held !== card) },
      trick: { leader: begun.leader, cards, winner: won?.winner ?? null },
      points,
    });
  }
  // Each seat's line is for whoever really acted next in that seat.
  const real = deal.actions.slice(step - 1);
  const moves = line.moves.map((move) => ({ ...real.find(({ seat }) => seat === move.seat), ...move }));
  return { ...deal, actions: [...deal.actions.slice(0, step - 1), ...moves], positions };
}
