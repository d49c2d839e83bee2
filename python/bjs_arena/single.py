"""The Gymnasium environment."""

from typing import Any

import gymnasium

from .actions import plain
from .matches import Matches, Observation, Path, State, endings, info, random_seed, reset_turn


class ArenaEnv(gymnasium.Env[Observation, Any]):
    """One match, with an agent in its first `Human` seat."""

    def __init__(self, match: Path = "quick", **options: Any) -> None:
        self._matches = Matches(match, 1, 1, **options)
        self.observation_space = self._matches.observation_space
        self.observation_names = self._matches.observation_names
        self.action_space = self._matches.actions.space

    def reset(self, *, seed: int | None = None, options: State | None = None) -> tuple[Observation, State]:
        """`seed` is the match's own. `options["record"]` is a file for the episode's replay."""
        super().reset(seed=seed)
        turn = reset_turn(random_seed(self.np_random) if seed is None else seed, (options or {}).get("record"))
        [state] = self._matches.process.ask([turn])
        return self._matches.observations(state["agents"])[0], info(state, state["agents"][0])

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, State]:
        matches = self._matches
        [state] = matches.process.ask([f'{{"actions":[{matches.actions.encode(plain(action))}]}}'])
        [agent] = state["agents"]
        return matches.observations([agent])[0], matches.reward(agent), *endings(state, agent), info(state, agent)

    def close(self) -> None:
        self._matches.process.close()
