"""The Gymnasium vector environment."""

from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space, iterate
from numpy.typing import NDArray

from .matches import Matches, Observation, Path, State, endings, info, random_seed, reset_turn

Flags = NDArray[np.bool_]


class ArenaVectorEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    """Copies of a match that one process plays on all its cores. One that has ended is reset by the next step."""

    def __init__(self, match: Path = "quick", num_envs: int = 8, **options: Any) -> None:
        self._matches = Matches(match, num_envs, 1, **options)
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.num_envs = num_envs
        self.single_observation_space = self._matches.observation_space
        self.single_action_space = self._matches.actions.space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_names = self._matches.observation_names
        self._has_ended = [False] * num_envs

    def reset(self, *, seed: int | list[int] | None = None, options: State | None = None) -> tuple[Observation, State]:
        """One `seed` is the first match's, and the rest count on. `options["record"]` has a file or `None` for each."""
        seeds = list(range(seed, seed + self.num_envs)) if isinstance(seed, int) else seed
        records = (options or {}).get("record", [None] * self.num_envs)
        if not isinstance(records, list) or len(records) != self.num_envs or seeds and len(seeds) != self.num_envs:
            raise ValueError(f"give a list with a seed, or a file to record to, for each of {self.num_envs} matches")
        super().reset(seed=seeds[0] if seeds else None)
        seeds = seeds or [random_seed(self.np_random) for _ in records]
        states = self._matches.process.ask([reset_turn(*each) for each in zip(seeds, records)])
        self._has_ended = [False] * self.num_envs
        return self._matches.observations([state["agents"][0] for state in states]), self._infos(states)

    def step(self, actions: Any) -> tuple[Observation, NDArray[np.float64], Flags, Flags, State]:
        matches = self._matches
        each = actions.tolist() if isinstance(actions, np.ndarray) else iterate(self.action_space, actions)
        turns = [
            reset_turn(random_seed(self.np_random), None) if ended else f'{{"actions":[{matches.actions.encode(one)}]}}'
            for ended, one in zip(self._has_ended, each, strict=True)
        ]
        states = matches.process.ask(turns)
        agents = [state["agents"][0] for state in states]
        rewards = [0.0 if ended else matches.reward(agent) for ended, agent in zip(self._has_ended, agents)]
        terminated, truncated = np.array([endings(*pair) for pair in zip(states, agents)]).T
        self._has_ended = (terminated | truncated).tolist()
        return matches.observations(agents), np.array(rewards), terminated, truncated, self._infos(states)

    def _infos(self, states: list[State]) -> State:
        """Each value is whole, in an array of objects, with a mask of the matches that have it."""
        infos: State = {}
        for index, state in enumerate(states):
            for key, value in info(state, state["agents"][0]).items():
                if key not in infos:
                    infos[key] = np.full(self.num_envs, None, object)
                    infos[f"_{key}"] = np.zeros(self.num_envs, np.bool_)
                infos[key][index] = value
                infos[f"_{key}"][index] = True
        return infos

    def close_extras(self, **_: Any) -> None:
        self._matches.process.close()
