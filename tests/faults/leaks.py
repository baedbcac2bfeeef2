"""Finds what a viewer should not have been sent. What was hidden is worked out from the finished match's record."""

import json
import re
from functools import cache

from coinche.records.record import read_record

CARD = re.compile(r"(?<![A-Za-z0-9])(?:10|[7-9JQKA])[SHDC](?![A-Za-z0-9])")


class Detector:
    def __init__(self, record, tokens):
        self.record, self.tokens = record, tokens
        self.match = read_record(json.dumps(record).encode()).replay()
        self.deal_at = cache(self.deal_at)

    def deal_at(self, number, moves):
        """The deal of this number, after so many calls and cards, with any declaration that follows."""
        played = self.match.deals[number - 1]
        deal = type(played).new(played.rules, played.dealer, played.hands, stock=played.stock)
        for seat, action in played.actions:
            moves -= action != "declare"
            if moves < 0:
                break
            deal = deal.act(seat, action)
        return deal

    def leaks(self, seat, token, text, moment, quoted=()):
        """`moment` is any view of the version at which `text` was sent. `quoted` are cards named in the request."""
        number, always = moment["deal"], self.match.rules.shuffle == "always"
        over = number - (moment["turn"] is not None)
        ended = moment["winner"] is not None
        open_deals = over if always or ended else max(0, over - 1)
        secrets = [deal["proof"]["secret"] for deal in self.record["deals"] if "proof" in deal]
        secrets = secrets[over if always or ended else 0 :]
        found = [secret for secret in secrets if secret in text]
        found += [other for other in self.tokens if other != token and other in text]
        text = self._without_open_deals(text.replace(token or "\0", ""), open_deals)
        return found + sorted(set(CARD.findall(text)) - self._visible(seat, moment, open_deals) - set(quoted))

    def _visible(self, seat, moment, open_deals):
        if not moment["deal"]:
            return set()
        cards = 4 * sum(moment["tricks_won"].values()) + len(moment["trick"]["cards"] if moment["trick"] else [])
        deal = self.deal_at(moment["deal"], len(moment["calls"]) + cards)
        if moment["deal"] <= open_deals:
            return {card for cards in (*deal.hands.values(), deal.stock) for card in cards}
        turned = set(deal.stock[:1])
        if deal.play is None:
            return turned | set(deal.hands[seat][: 6 if deal.rules.two_stage else 8] if seat else ())
        play = deal.play
        # Everyone saw the earlier tricks, but the rules let them look again only at the last.
        on_table = [*play.trick.cards, *(play.tricks[-1].cards if play.tricks else ())]
        heard = [said.card for said in play.belotes] + [card for shown in play.shown for card in shown.cards]
        return {*turned, *on_table, *heard, *(play.hands[seat] if seat else ())}

    def _without_open_deals(self, text, count):
        """The text, with its first `count` deals taken out of a record, a score sheet or a review. Those are open."""
        head, _, body = text.rpartition("\n\n")
        value = json.loads(body)
        if isinstance(value, dict) and {"format", "deals"} <= value.keys():
            listed, field = value["deals"], "actions"
        elif isinstance(value, list) and value and "open" in value[0]:
            listed, field = value, "open"
        elif isinstance(value, dict) and "line" in value and value["line"]["result"]["deal"] <= count:
            # A patch has only the deal that it ends, so blanks stand for the earlier ones.
            listed, field = [*[None] * (value["line"]["result"]["deal"] - 1), value["line"]], "open"
        elif isinstance(value, dict) and "by_bots" in value:
            listed, field = value["by_bots"], "by_bots"
        else:
            return text
        for entry, deal in zip(listed[:count], self.match.deals, strict=False):
            if entry is None:
                continue
            if field == "by_bots":
                assert all(deal.actions[move["place"]].seat == move["seat"] for move in entry)
            elif field == "open":
                assert entry["open"]["dealt"] == {seat: list(hand) for seat, hand in deal.hands.items()}
                assert entry["open"]["stock"] == list(deal.stock)
            else:
                assert entry["hands"] == {seat: " ".join(hand) for seat, hand in deal.hands.items()}
                assert entry.get("stock", "") == " ".join(deal.stock)
            entry.clear()
        return head + json.dumps(value)
