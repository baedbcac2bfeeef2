"""Classic Belote, and the options, presets and layout that came with it. It prints its answers as JSON."""

import hashlib
import json
from random import Random

from coinche import Deal, IllegalAction, Match, Rules, score
from coinche.env import actions, as_bot, env, observe

HANDS = {"S": "JH 9H AH AS 10S", "E": "KS QS JS 8H AD", "N": "9S 8S 10H KH KD", "W": "7S QH JD 9D 7D"}
STOCK = "7H 8D 7C 10D AC 8C QD 10C 9C KC QC JC"
PRESETS = ("cannes", "federation-coinche", "belote", "belote-annonces")
OPTIONS = {
    "game": ("coinche", "belote"),
    "redeal": ("next", "same"),
    "capot_points": (250, 160, 490),
    "jack_forced": (False, True),
    "belote_counts": (True, False),
    "belote_doubled": (False, True),
    "no_trumps_carres": ("same", "aces-tens"),
    "swept_announcements": ("kept", "lost"),
    "litige": ("held", "fails", "makes"),
    "bid_marks_belote": (False, True),
    "coinche_doubles": ("bid", "cards"),
    "round_five": ("up", "down"),
    "deals": (0, 1, 3),
    "win_needs_trick": (False, True),
}
BELOTE = Rules.preset("belote")


def pick(draw, among):
    """Python keeps `random()` the same from one version to the next, but not `choice`."""
    return among[int(draw.random() * len(among))]


def played(game, draw):
    while seat := game.turn:
        legal = game.legal(seat)
        game = game.act(seat, pick(draw, legal if game.view(seat).phase == "play" else (*legal[:2], legal[-1])))
    return game


def outcome(result):
    return {"verdict": result.verdict, "scores": result.scores, "held": result.held, "swept": result.swept}


def rules():
    for name, values in OPTIONS.items():
        chosen = [getattr(Rules.preset(**{name: value}), name) for value in values]
        yield f"option {name}", [getattr(Rules(), name), chosen]
    for name in PRESETS:
        yield f"preset {name}", Rules.preset(name).options()


def deals():
    seeded = Deal.new(BELOTE, seed=7)
    yield "a seed", {"hands": seeded.hands, "stock": seeded.stock}
    view = Deal.new(BELOTE, hands=HANDS, stock=STOCK).act("S", "pass").act("E", "takeH").view("E")
    yield "a take", {"hand": view.hand, "turned": view.turned, "held": view.held, "bid": view.contract.bid}
    yield "given to a match", Match.new(BELOTE).next_deal(hands=HANDS, stock=STOCK).legal("S")
    for points in (80, 81, 82):
        yield f"{points} counted", outcome(score(BELOTE, "NS", points={"NS": points}))
    for seed in range(40):
        draw = Random(seed)
        options = {name: pick(draw, values) for name, values in OPTIONS.items()}
        match = Match.new(Rules.preset(PRESETS[seed % 4], target=400, no_trumps=seed % 3 == 0, **options))
        while not match.winner:
            match = played(match.next_deal(seed=seed), draw)
        results = [outcome(deal.result) for deal in match.deals]
        yield f"mixed rules {seed}", [results, match.totals, match.held, match.winner]


def refusals():
    jack = Deal.new(Rules.preset("belote", jack_forced=True), hands=HANDS, stock=STOCK.split()[::-1])
    deal = Deal.new(Rules.preset("belote", no_trumps=True), hands=HANDS, stock=STOCK)
    moves = ("80H", "takeS", "pass pass pass pass takeH", "takeH takeH", "JH", "takeNT pass")
    for game, said in ((Deal.new(Rules(), seed=1), "takeH"), (jack, "pass"), *((deal, each) for each in moves)):
        try:
            for action in said.split():
                game = game.act(game.turn, action)
        except IllegalAction as error:
            yield f"refusing {said}", {"code": error.code, "params": error.params}


def learning():
    yield "actions", actions(version=1)[400:412]
    for seed, name in enumerate(PRESETS):
        table, draw, seen = env(name, version=1), Random(seed), hashlib.sha256()
        table.reset(seed=seed)
        for _ in table.agent_iter():
            observation, reward, terminated, _, _ = table.last()
            seen.update(observation["observation"].astype("<f4").tobytes() + observation["action_mask"].tobytes())
            table.step(None if terminated else pick(draw, observation["action_mask"].nonzero()[0][:3]))
        yield f"an episode of {name}", [table.metadata["name"], reward, seen.hexdigest()[:16]]
    view = Deal.new(BELOTE, hands=HANDS, stock=STOCK).view("S")
    yield "shapes", {name: array.shape for name, array in observe(view, version=1).items()}
    yield "a policy as a bot", as_bot(lambda seen: seen["action_mask"].nonzero()[0][-1], version=1).choose(view)


answers = (*rules(), *deals(), *refusals(), *learning())
print("{", ",\n".join(f"{json.dumps(question)}: {json.dumps(answer)}" for question, answer in answers), "}", sep="\n")
