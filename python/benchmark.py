"""How fast the environments play, against `bjs run` with a native bot in the agent's seat, on one core each."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import bjs_arena

SECONDS = 120
STEPS = 10 * SECONDS
COPIES = 8
REPEATS = 3


def run(match: Path) -> float:
    """The program's start, which a match of no length shows, is taken off."""

    def timed(seed: int, limit: float) -> float:
        began = time.perf_counter()
        command = [os.environ.get("BJS") or "bjs", "run", str(match), f"--seed={seed}", f"--time-limit={limit}"]
        subprocess.run(command, capture_output=True, check=True)
        return time.perf_counter() - began

    return sum(timed(seed, SECONDS) - timed(seed, 0.1) for seed in range(COPIES))


def play(env: Any, seeds: range) -> float:
    """Each random action is kept for a second, as a native bot keeps its own."""
    env.action_space.seed(1)
    actions = [env.action_space.sample() for _ in range(SECONDS)]
    began = time.perf_counter()
    for seed in seeds:
        env.reset(seed=seed)
        for step in range(STEPS):
            env.step(actions[step // 10])
    return time.perf_counter() - began


def main() -> None:
    print("| Tanks | Environment | Steps a second | Share of the speed of `bjs run` |\n| --- | --- | --- | --- |")
    for tanks in [2, 8]:
        with tempfile.TemporaryDirectory() as folder:
            match = Path(folder, "match.ron")
            match.write_text(f'(map: "mini_arena", time_limit: {SECONDS}, tanks: [(driver: Random, count: {tanks})])')
            ways: dict[str, Callable[[], float]] = {
                "run": partial(run, match),
                "Single": partial(play, bjs_arena.env(match), range(COPIES)),
                f"Vector of {COPIES}": partial(play, bjs_arena.vector_env(match, COPIES, jobs=1), range(1)),
                f"Vector of {COPIES}, on every core": partial(play, bjs_arena.vector_env(match, COPIES), range(1)),
            }
            rounds = [{name: way() for name, way in ways.items()} for _ in range(REPEATS)]
        least = {name: min(times[name] for times in rounds) for name in ways}
        baseline = least.pop("run")
        for name, seconds in least.items():
            print(f"| {tanks} | {name} | {COPIES * STEPS / seconds:,.0f} | {baseline / seconds:.0%} |")


if __name__ == "__main__":
    main()
