"""BJS Arena's matches and lessons as learning environments. Each runs `bjs step`, which plays them."""

import gymnasium

from .matches import Reward
from .parallel import ArenaParallelEnv as parallel_env
from .process import BjsError
from .single import ArenaEnv as env
from .vector import ArenaVectorEnv as vector_env

__all__ = ["BjsError", "Reward", "env", "parallel_env", "vector_env"]

gymnasium.register(
    "bjs_arena/Arena-v0",
    entry_point="bjs_arena.single:ArenaEnv",
    vector_entry_point="bjs_arena.vector:ArenaVectorEnv",
)
