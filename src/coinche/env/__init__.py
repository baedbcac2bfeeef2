"""One deal as a PettingZoo environment. It needs the extra `rl`."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}: install Coinche with its extra, as in pip install '.[rl]'") from error

import numpy as np

from coinche.env import v0, v1
from coinche.env.layout import Layout, Observation
from coinche.game.deal import Deal
from coinche.game.refusals import excerpt
from coinche.game.rules import Rules, check_rules
from coinche.game.seats import SEATS, Seat
from coinche.game.view import View

__all__ = ["ACTIONS", "actions", "as_bot", "env", "observe"]

ACTIONS = v0.ACTIONS
_LAYOUTS = (v0.LAYOUT, v1.LAYOUT)


def env(rules: Rules | str = "standard", render_mode: str | None = None, *, version: int = 0) -> Any:
    """An AEC environment. `rules` is a `Rules` or a preset's name, and `version` is the layout's."""
    rules = Rules.preset(rules) if isinstance(rules, str) else rules
    return OrderEnforcingWrapper(_Environment(rules, render_mode, _layout(version)))


def actions(version: int = 0) -> tuple[str | None, ...]:
    """A layout's actions by number. None is a spare number."""
    return _layout(version).actions


def observe(view: View, *, version: int = 0) -> Observation:
    """A seat's observation, as the environment gives it."""
    return _layout(version).observe(view)


def as_bot(policy: Callable[[Observation], int], *, version: int = 0) -> _PolicyBot:
    """A player for the arena, from a function that takes an observation and returns an action's number."""
    return _PolicyBot(policy, _layout(version))


def _layout(version: int) -> Layout:
    if type(version) is not int or not 0 <= version < len(_LAYOUTS):
        raise ValueError(f"The layout's version is 0 or 1, not {excerpt(version)}")
    return _LAYOUTS[version]


@dataclass(frozen=True)
class _PolicyBot:
    policy: Callable[[Observation], int]
    layout: Layout

    def choose(self, view: View) -> str | None:
        if not view.legal:
            return None
        return self.layout.meaning(self.policy(self.layout.observe(view)), on_turn=view.turn is view.seat)


class _Environment(AECEnv):  # type: ignore[misc]
    agent_selection: str

    def __init__(self, rules: Rules, render_mode: str | None, layout: Layout) -> None:
        super().__init__()
        check_rules(rules)
        layout.check_fits(rules)
        name = f"coinche_v{layout.version}"
        self.metadata: dict[str, Any] = {"name": name, "render_modes": ["ansi", "human"], "is_parallelizable": False}
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError('render_mode is "ansi", "human" or None')
        self.rules, self.render_mode, self._layout = rules, render_mode, layout
        self.possible_agents = [str(seat) for seat in SEATS]
        self.action_spaces = {agent: spaces.Discrete(len(layout.actions)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (layout.size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(layout.actions),), np.int8),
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
        observation = self._layout.observe(self.deal.view(agent))
        if agent != self.agent_selection:
            observation["action_mask"][:] = 0
        return observation

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
        elif (meant := self._layout.meaning(action, on_turn=self.deal.turn == agent)) is None:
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
        if seen.turned:
            lines.append(f"Turned: {seen.turned}")
        lines.append(f"Auction: {' '.join(map(repr, seen.calls))}".rstrip())
        for number, trick in enumerate((*seen.tricks, seen.trick), 1):
            if trick and trick.cards:
                lines.append(f"Trick {number}: {' '.join(f'{seat}:{card}' for seat, card in trick.plays)}")
        if deal.result:
            lines.append("Score: NS {NS}, EW {EW}".format(**deal.result.scores))
            if deal.result.held:
                lines.append(f"Held: {deal.result.held}")
        if self.render_mode == "ansi":
            return "\n".join(lines)
        print(*lines, sep="\n", end="\n\n")
        return None

    def close(self) -> None:
        """It holds nothing."""
