"""The guided first deal: its hands, and the bots that play it with the newcomer, who sits South."""

from __future__ import annotations

from coinche.game.deal import Deal
from coinche.game.rules import Rules
from coinche.game.seats import Seat
from coinche.tables.formats import Lesson

# Club bots keep to the bidding custom that the lesson teaches, so the newcomer's own choice of level is not used.
BOTS = dict.fromkeys(Seat.S.round[1:], "club")
# South speaks first. Its first six cards, which are all that a deal in two stages shows, already hold a plain bid,
# a belote and a run. It also has a short suit to trump. No bot would outbid South's 90.
_HANDS = {
    "S": "JH 9H KH QH AS 7D 10S 8C",
    "E": "AH 7H KS 8S AD 10D 9C JC",
    "N": "10H 8H QS 9S KD 9D AC 7C",
    "W": "JS 7S QD JD 8D 10C KC QC",
}
# In Belote the turned nine joins South's jack, king and queen, and South ends with the same eight cards as above.
# No bot would take in the first round or take over South, so a newcomer who passes sees the second round. If they pass
# again, their partner takes clubs, and the cards are still played.
_FIVE_EACH = {
    "S": "JH KH QH AS 7D",
    "E": "8H KS 7S 10D QC",
    "N": "8S JC 10C KC 7C",
    "W": "7H QS KD QD 8D",
}
_STOCK = "9H 10S 8C AH AC AD JD 9D 9C 9S 10H JS"


def lesson(rules: Rules) -> Lesson:
    if rules.turns_a_card:
        return Lesson(Deal.new(rules, "W", _FIVE_EACH, stock=_STOCK))
    return Lesson(Deal.new(rules, "W", _HANDS))
