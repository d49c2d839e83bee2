"""What the three kinds of environment share: their options, spaces, observations and rewards."""

import json
import os
from binascii import a2b_base64
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .actions import Actions, Commands, ForScript, Orders
from .process import BjsError, Process

Observation = NDArray[np.float32]
State = dict[str, Any]
Path = str | os.PathLike[str]

# A weight for each gain that counts, or a function of all of a step's gains.
Reward = Mapping[str, float] | Callable[[dict[str, float]], float]

KINDS_OF_ACTION: dict[str, Callable[[list[str]], Actions]] = {"orders": Orders, "commands": Commands}


def random_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**63))


def reset_turn(seed: int, record: Path | None) -> str:
    path = None if record is None else os.path.abspath(record)
    return json.dumps({"reset": {"seed": int(seed), "record": path}})


class Matches:
    """Copies of one match in one process. `docs/agents.md` describes the options."""

    def __init__(
        self,
        match: Path,
        count: int,
        most_agents: int | None,
        *,
        actions: str | spaces.Space[Any] = "orders",
        script: Path | None = None,
        reward: Reward | None = None,
        senses: bool = False,
        ticks: int = 6,
        map: Path | None = None,
        time_limit: float | None = None,
        difficulty: str | None = None,
        jobs: int | None = None,
        render_mode: None = None,
    ) -> None:
        if render_mode is not None:
            raise ValueError("there is no render_mode: save an episode as a replay, and open that with `bjs replay`")
        if (
            isinstance(actions, str) == (script is not None)
            or isinstance(actions, str)
            and actions not in KINDS_OF_ACTION
        ):
            raise ValueError('actions is "orders" or "commands", or with a script, the space that it chooses from')
        if senses and script is not None:
            raise ValueError("with a script, all that is sensed is what it reports")
        flags = {
            "matches": count,
            "agents": most_agents,
            "ticks": ticks,
            "script": script,
            "senses": None if script is not None else "both" if senses else "vector",
            "map": map,
            "time-limit": time_limit,
            "difficulty": difficulty,
            "jobs": min(count, os.cpu_count() or 1) if jobs is None else jobs,
        }
        given = [f"--{name}={value}" for name, value in flags.items() if value is not None]
        self.process = Process([*given, "--", os.fspath(match)])
        greeting = self.process.greeting
        self.tanks: list[int] = [agent["tank"] for agent in greeting["agents"]]
        self.observation_names: list[str] = greeting["vector"]
        self.actions = KINDS_OF_ACTION[actions](greeting["weapons"]) if isinstance(actions, str) else ForScript(actions)
        self._choose_reward(reward, greeting)

        self._script = script
        self._size = len(self.observation_names) if script is None else self._size_of_a_report(count)
        bound = 1.0 if script is None else float(np.finfo(np.float32).max)
        self.observation_space = spaces.Box(-bound, bound, (self._size,), np.float32)

    def _choose_reward(self, reward: Reward | None, greeting: State) -> None:
        self._no_gains = dict.fromkeys(greeting["gains"], 0.0)
        usual = {"won": 1.0, "lost": -1.0} if greeting["is_mission"] else {"score": 1.0}
        self._reward = usual if reward is None else reward
        unknown = [] if callable(self._reward) else [name for name in self._reward if name not in self._no_gains]
        if unknown:
            self.process.close()
            raise ValueError(f"there is no gain called {unknown[0]!r}: choose from {', '.join(self._no_gains)}")

    def _size_of_a_report(self, count: int) -> int:
        report = self.process.ask([reset_turn(0, None)] + ["null"] * (count - 1))[0]["agents"][0]["report"]
        if not isinstance(report, list) or not report:
            self.process.close()
            raise BjsError(f"{self._script} must give `tank:ask_agent` a list of numbers in its first think")
        return len(report)

    def observations(self, agents: list[State]) -> Observation:
        """A row for each."""
        if self._script is None:
            rows = bytearray().join([a2b_base64(agent["vector"]) for agent in agents])
            return np.frombuffer(rows, "<f4").reshape(len(agents), self._size)
        for agent in agents:
            report = agent["report"]
            if not isinstance(report, list) or len(report) != self._size or None in report:
                raise BjsError(f"{self._script} reported {report}, and not {self._size} finite numbers")
        return np.array([agent["report"] for agent in agents], np.float32)

    def reward(self, agent: State) -> float:
        gains = agent["gains"]
        if callable(self._reward):
            return float(self._reward(self._no_gains | gains))
        return sum([self._reward.get(name, 0.0) * gain for name, gain in gains.items()], 0.0)


def endings(state: State, agent: State) -> tuple[bool, bool]:
    """Whether an agent is terminated, and whether it is truncated. One that is out waits to learn who has won."""
    if "end" not in state:
        return False, False
    is_terminated = "out" in agent or state["end"] == "decided"
    return is_terminated, not is_terminated


def info(state: State, agent: State) -> State:
    found = {"gains": agent["gains"]}
    if "senses" in agent:
        found["senses"] = agent["senses"]
    if "result" in state:
        found["result"] = state["result"]
    return found
