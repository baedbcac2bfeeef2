"""The auction so far, as the seat on turn has heard it. None of it depends on the hand."""

from __future__ import annotations

from functools import lru_cache

from coinche.bots.conventions import custom
from coinche.game.actions import GENERALE
from coinche.game.auction import Auction


class Heard:
    def __init__(self, auction: Auction) -> None:
        rules, seat, calls, contract = auction.rules, auction.turn, auction.calls, auction.contract
        assert seat is not None
        self.rules, self.seat, self.contract, self.legal = rules, seat, contract, auction.legal(seat)
        self.leader = calls[0].seat if calls else seat
        self.height = contract.bid.height if contract else 0
        self.ours = contract is not None and contract.takers is seat.team
        self.messages = messages = custom.read(calls, rules)
        partner = seat.partner
        self.mine = [said for said in messages if said.seat is seat]
        self.partners = [said for said in messages if said.seat is partner]
        named = [said.bid.strain for said in messages]
        self.unnamed = [strain for strain in custom.strains(rules) if strain not in named]
        self.theirs = [said for said in messages if said.bid.strain is named[-1] and said.seat not in (seat, partner)]
        """The opponents' bids in the strain of the last bid."""
        self.partner_declined = bool(self.mine) and custom.left_unraised(self.mine[0], calls)
        """Whether partner passed this seat's first bid while it stood."""

    def leads(self, height: int) -> bool:
        """Whether this seat would lead to the first trick, as the bidder of this height."""
        return self.seat is self.leader or (height == GENERALE and self.rules.generale_leads)


# The expert runs many hands through the same auctions.
hear = lru_cache(maxsize=2048)(Heard)
