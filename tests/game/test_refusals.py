import pickle

import pytest

from coinche import IllegalAction, Match, Rules
from tests.game.table import after, dealt, finished, refusal, turned

HANDS = ("AS 10S 7S AH 7H KD QD 7C", "KS QS JS 9S 8S 10H 8H AD", "JH QH 10D 9D 8D AC 10C 8C", "9H KH JD 7D KC QC JC 9C")
HEARTS = "S:80H E:pass N:pass W:pass"
CLUBS = HEARTS.replace("H", "C")
SAID = {"announcements": True}

# The code, the rules, the moves of which the last is refused, and the sentence.
IN_A_DEAL = [
    ("no_such_action", {}, "S:jh", "“jh” is not an action: use pass, a bid such as 90H, coinche, surcoinche, "
     "declare or a card such as JH"),
    ("deal_over", {}, "S:pass E:pass N:pass W:pass S:80H", "The deal is over"),
    ("not_your_turn", {}, "E:pass", "It is South's turn"),
    ("not_your_turn", {}, f"{HEARTS} S:AS N:JH", "It is East's turn"),
    ("auction_not_over", {}, "S:AS", "No card is played and nothing is declared until the auction is over"),
    ("auction_over", {}, f"{HEARTS} E:coinche", "The auction is over"),
    ("bid_in_tens", {}, "S:95H", "Bids go up in tens, from 80"),
    ("bid_in_tens", {}, "S:70H", "Bids go up in tens, from 80"),
    ("bid_too_low", {}, "S:90H E:90S", "You must bid higher than 90H"),
    ("bid_too_high", {}, "S:190H", "The highest number you may bid is 180"),
    ("bid_too_high", {}, "S:1000H", "The highest number you may bid is 180"),
    ("no_trumps_not_played", {}, "S:80NT", "No trumps is not played under these rules"),
    ("all_trumps_not_played", {}, "S:80AT", "All trumps is not played under these rules"),
    ("generale_not_played", {}, "S:generaleH", "The générale is not played under these rules"),
    ("take_not_played", {}, "S:takeH", "Nobody takes in Coinche: bid a number, or pass"),
    ("bids_closed", {}, "S:80H E:coinche N:90H", "No bid may follow a coinche: pass or surcoinche"),
    ("nothing_to_coinche", {}, "S:coinche", "There is no bid to coinche"),
    ("coinche_own_side", {}, "S:80H N:coinche", "You may not coinche your own side's bid"),
    ("already_coinched", {}, "S:80H E:coinche W:coinche", "The bid is already coinched"),
    ("capot_not_coinched", {"generale": True}, "S:capotH E:coinche",
     "A capot or générale cannot be coinched under these rules"),
    ("coinche_on_turn", {"coinche": "in-turn"}, "S:80H W:coinche",
     "Under these rules you must wait for your turn to coinche or surcoinche"),
    ("nothing_to_surcoinche", {}, "S:80H N:surcoinche", "Only a coinched bid can be surcoinched"),
    ("surcoinche_takers_only", {}, "S:80H E:coinche W:surcoinche", "Only the coinched side may surcoinche"),
    ("already_surcoinched", {"coinche": "open"}, "S:80H E:coinche N:surcoinche W:pass S:surcoinche",
     "The bid is already surcoinched"),
    ("already_answered", {}, "S:80H E:coinche N:pass N:surcoinche", "You have already answered the coinche"),
    ("card_not_held", {}, f"{HEARTS} S:JH", "You do not hold JH"),
    ("must_follow", {}, f"{HEARTS} S:AH E:AD", "You must follow hearts"),
    ("must_raise", {}, f"{HEARTS} S:AH E:8H N:QH", "You must beat AH, the highest trump in the trick"),
    ("must_trump", {}, f"{HEARTS} S:7S E:8S N:8C",
     "You must play a trump: you cannot follow and an opponent is winning"),
    ("must_overtrump", {}, f"{CLUBS} S:7S E:8S N:AC W:KC", "You must overtrump AC"),
    ("must_undertrump", {}, f"{HEARTS} S:7S E:8S N:JH W:7D", "You must play a trump, even one too low to win"),
    ("silent_not_played", {}, f"{HEARTS} S:KD/silent", "The rebelote cannot be kept back under these rules"),
    ("silent_not_rebelote", {"belote_forfeit": True}, "S:capotD S:KD/silent",
     "Only the second card of a belote can be played silent"),
    ("silent_not_rebelote", {"belote_forfeit": True}, "S:capotD S:AS/silent",
     "Only the second card of a belote can be played silent"),
    ("announcements_not_played", {}, f"{HEARTS} S:declare", "Announcements are not played under these rules"),
    ("declare_first_trick", SAID, f"{HEARTS} S:KD E:AD N:8D W:7D E:declare", "You may declare only in the first trick"),
    ("already_declared", SAID, f"{HEARTS} S:AS E:declare E:declare", "You have already declared"),
    ("nothing_to_declare", SAID, f"{HEARTS} S:declare", "You hold no run or carré to declare"),
]  # fmt: skip


def begun(**options):
    return Match.new(Rules(**options)).next_deal(seed=1, dealer="W")


def beaten():
    deal = dealt("7S 8S 9S 10S AH 7D 9D KC", "7H 8H 9H AS KS 8D 10D QC", announcements=True, announce_beaten=False)
    return after(deal, f"{HEARTS} S:declare S:7S E:declare")


ELSEWHERE = [
    ("declare_beaten", beaten, "You may not declare: a better combination has been declared"),
    ("bid_not_played", lambda: after(turned("JH"), "S:80H"), "Belote has no bids and no coinche: take, or pass"),
    ("bid_not_played", lambda: after(turned("JH", no_trumps=True), "S:takeH E:coinche"),
     "Belote has no bids and no coinche: take, or pass"),
    ("take_turned_suit", lambda: after(turned("JH"), "S:takeS"),
     "In the first round the only suit that you may take is the turned one, hearts"),
    ("take_other_suit", lambda: after(turned("JH"), "S:pass E:pass N:pass W:pass S:takeH"),
     "In the second round you may not take the turned suit, hearts"),
    ("take_too_low", lambda: after(turned("JH", no_trumps=True), "S:takeH E:takeH"),
     "Only a higher take may follow: a suit, then no trumps, then all trumps"),
    ("jack_forced", lambda: after(turned("JH", jack_forced=True), "S:pass"),
     "Under these rules the first to speak must take a turned jack"),
    ("trumps_not_settled", lambda: after(turned("JH"), "S:7S"),
     "No card is played and nothing is declared until the trumps are settled"),
    ("trumps_settled", lambda: after(turned("JH"), "S:takeH S:pass"), "The trumps are settled"),
    ("no_deal", lambda: Match.new(Rules()).act("S", "pass"), "No deal has begun"),
    ("deal_unfinished", lambda: begun().next_deal(seed=1), "The last deal is not over"),
    ("match_over", lambda: finished(begun(target=1)).next_deal(seed=1), "The match is over"),
    ("match_over", lambda: finished(begun(target=1)).act("S", "pass"), "The match is over"),
    ("wrong_dealer", lambda: finished(begun()).next_deal(seed=1, dealer="E"), "It is South's deal"),
    ("must_shuffle", lambda: finished(begun()).next_deal(seed=1, shuffle=False),
     "The pack must be shuffled for this deal"),
    ("must_shuffle", lambda: Match.new(Rules(shuffle="never")).next_deal(seed=1, shuffle=False),
     "The pack must be shuffled for this deal"),
    ("must_not_shuffle", lambda: finished(begun(shuffle="never")).next_deal(seed=1, shuffle=True),
     "Under these rules the pack is shuffled only before the first deal"),
]  # fmt: skip


@pytest.mark.parametrize(("code", "options", "moves", "sentence"), IN_A_DEAL, ids=[case[0] for case in IN_A_DEAL])
def test_a_refused_action_names_its_rule(code, options, moves, sentence):
    before, _, last = moves.rpartition(" ")
    error = refusal(after(dealt(*HANDS, **options), before), last)
    assert (error.code, str(error)) == (code, sentence)


@pytest.mark.parametrize(("code", "attempt", "sentence"), ELSEWHERE, ids=[case[0] for case in ELSEWHERE])
def test_other_refusals_name_their_rule(code, attempt, sentence):
    with pytest.raises(IllegalAction) as raised:
        attempt()
    assert (raised.value.code, str(raised.value)) == (code, sentence)


def test_every_code_is_tested():
    assert {case[0] for case in IN_A_DEAL + ELSEWHERE} == set(IllegalAction.MESSAGES)


def test_a_refusal_keeps_its_code_and_parameters_between_processes():
    error = pickle.loads(pickle.dumps(refusal(after(dealt(*HANDS), f"{HEARTS} S:AH"), "E:AD")))
    assert isinstance(error, IllegalAction)
    assert (error.code, error.params["suit"], str(error)) == ("must_follow", "H", "You must follow hearts")
