"""One deal as a PettingZoo environment. It needs the extra `rl`."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}: install Coinche with its extra, as in pip install '.[rl]'") from error

import numpy as np

from coinche.bots.observations import ACTIONS, SIZE, Observation, check_fits, observe
from coinche.game.actions import Call
from coinche.game.deal import Deal
from coinche.game.rules import Rules, check_rules
from coinche.game.seats import SEATS, Seat
from coinche.game.view import View

__all__ = ["ACTIONS", "as_bot", "env", "observe"]


def env(rules: Rules | str = "standard", render_mode: str | None = None) -> Any:
    """An AEC environment. `rules` is a `Rules` or a preset's name."""
    return OrderEnforcingWrapper(_Environment(Rules.preset(rules) if isinstance(rules, str) else rules, render_mode))


def as_bot(policy: Callable[[Observation], int]) -> _PolicyBot:
    """A player for the arena, from a function that takes an observation and returns an action's number."""
    return _PolicyBot(policy)


@dataclass(frozen=True)
class _PolicyBot:
    policy: Callable[[Observation], int]

    def choose(self, view: View) -> str | None:
        return _meaning(self.policy(observe(view)), on_turn=view.turn is view.seat) if view.legal else None


def _meaning(number: Any, on_turn: bool) -> str | None:
    """Off turn, a pass is saying nothing."""
    if not 0 <= operator.index(number) < len(ACTIONS):
        raise ValueError(f"An action is a number from 0 to {len(ACTIONS) - 1}, not {number}")
    action = ACTIONS[number]
    return None if action is Call.PASS and not on_turn else action


class _Environment(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "coinche_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    agent_selection: str

    def __init__(self, rules: Rules, render_mode: str | None) -> None:
        super().__init__()
        check_rules(rules)
        check_fits(rules)
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError('render_mode is "ansi", "human" or None')
        self.rules, self.render_mode = rules, render_mode
        self.possible_agents = [str(seat) for seat in SEATS]
        self.action_spaces = {agent: spaces.Discrete(len(ACTIONS)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (SIZE,), np.float32),
                action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
            )
            for agent in self.possible_agents
        }
        self._random = Random()

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random = Random(operator.index(seed))
        self.agents = [*self.possible_agents]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._move_to(Deal.new(self.rules, self._random.choice(SEATS), seed=self._random.getrandbits(128)))

    def observe(self, agent: str) -> Observation:
        observation = observe(self.deal.view(agent))
        if agent != self.agent_selection:
            observation["action_mask"][:] = 0
        return observation

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
        elif (meant := _meaning(action, on_turn=self.deal.turn == agent)) is None:
            self.agent_selection = str(self._to_ask.pop(0))
        else:
            self._move_to(self.deal.act(agent, meant))

    def _move_to(self, deal: Deal) -> None:
        self.deal = deal
        if deal.result:
            scores = deal.result.scores
            self.rewards = {str(seat): scores[seat.team] - scores[seat.team.other] for seat in SEATS}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self._to_ask: list[Seat] = list(deal.speakers())
            self.agent_selection = str(self._to_ask.pop(0))
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """Every hand is shown, so this is for the researcher and never for an agent."""
        if self.render_mode is None:
            return None
        deal, seen = self.deal, self.deal.public_view()
        lines = [
            f"{seat}{'*' if seat is deal.turn else ' '} {' '.join(deal.view(seat).hand)}".rstrip() for seat in SEATS
        ]
        lines.append(f"Auction: {' '.join(map(repr, seen.calls))}".rstrip())
        for number, trick in enumerate((*seen.tricks, seen.trick), 1):
            if trick and trick.cards:
                lines.append(f"Trick {number}: {' '.join(f'{seat}:{card}' for seat, card in trick.plays)}")
        if deal.result:
            lines.append("Score: NS {NS}, EW {EW}".format(**deal.result.scores))
        if self.render_mode == "ansi":
            return "\n".join(lines)
        print(*lines, sep="\n", end="\n\n")
        return None

    def close(self) -> None:
        """It holds nothing."""
