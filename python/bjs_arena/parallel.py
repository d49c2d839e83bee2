"""The PettingZoo parallel environment."""

from copy import deepcopy
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from .actions import plain
from .matches import Matches, Observation, Path, State, endings, info, random_seed, reset_turn

Observations = dict[str, Observation]


class ArenaParallelEnv(ParallelEnv):  # type: ignore[misc]
    """One match, whose agents are its `Human` seats. Each is named after its tank's number, as in `tank_1`."""

    def __init__(self, match: Path = "quick", **options: Any) -> None:
        self._matches = Matches(match, 1, None, **options)
        self.metadata = {"name": "bjs_arena_v0", "render_modes": [], "is_parallelizable": True}
        self.render_mode = None
        self.possible_agents = [f"tank_{number}" for number in self._matches.tanks]
        self.agents: list[str] = []
        self.observation_names = self._matches.observation_names
        # Each space has its own random numbers.
        self.observation_spaces = {name: deepcopy(self._matches.observation_space) for name in self.possible_agents}
        self.action_spaces = {name: deepcopy(self._matches.actions.space) for name in self.possible_agents}
        self._random = np.random.default_rng()

    def observation_space(self, agent: str) -> spaces.Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: State | None = None) -> tuple[Observations, dict[str, State]]:
        """`seed` is the match's own. `options["record"]` is a file for the episode's replay."""
        if seed is not None:
            self._random = np.random.default_rng(seed)
        turn = reset_turn(random_seed(self._random) if seed is None else seed, (options or {}).get("record"))
        [state] = self._matches.process.ask([turn])
        self.agents = list(self.possible_agents)
        agents = dict(zip(self.agents, state["agents"]))
        return self._observations(agents), {name: info(state, agent) for name, agent in agents.items()}

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], dict[str, State]]:
        """An agent that is given no action keeps to its last."""
        if unknown := actions.keys() - self.action_spaces.keys():
            raise ValueError(
                f"there is no agent called {min(unknown)!r}: choose from {', '.join(self.possible_agents)}"
            )
        if not self.agents:
            return {}, {}, {}, {}, {}
        encode = self._matches.actions.encode
        each = [encode(plain(actions[name])) if name in actions else "null" for name in self.possible_agents]
        [state] = self._matches.process.ask([f'{{"actions":[{",".join(each)}]}}'])
        agents = dict(zip(self.agents, state["agents"]))
        ended = {name: endings(state, agent) for name, agent in agents.items()}
        if "end" in state:
            self.agents = []
        return (
            self._observations(agents),
            {name: self._matches.reward(agent) for name, agent in agents.items()},
            {name: terminated for name, (terminated, _) in ended.items()},
            {name: truncated for name, (_, truncated) in ended.items()},
            {name: info(state, agent) for name, agent in agents.items()},
        )

    def _observations(self, agents: dict[str, State]) -> Observations:
        return dict(zip(agents, self._matches.observations(list(agents.values()))))

    def close(self) -> None:
        self._matches.process.close()
