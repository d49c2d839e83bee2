"""The libraries' own checkers."""

from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

import bjs_arena

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("actions", ["orders", "commands"])
def test_gymnasium_accepts_the_environment(actions):
    with gymnasium.make("bjs_arena/Arena-v0", match="brawl.ron", actions=actions) as env:
        check_env(env.unwrapped)


@pytest.mark.parametrize("actions", ["orders", "commands"])
def test_pettingzoo_accepts_the_parallel_environment(actions):
    make = partial(bjs_arena.parallel_env, "brawl.ron", actions=actions)
    parallel_api_test(make(), num_cycles=100)
    parallel_seed_test(make, num_cycles=100)


def test_the_vector_environment_plays_as_gymnasiums_own_does():
    ours = gymnasium.make_vec("bjs_arena/Arena-v0", 3, match="range.ron")
    theirs = gymnasium.vector.SyncVectorEnv([partial(bjs_arena.env, "range.ron")] * 3)
    assert isinstance(ours, bjs_arena.vector_env)
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    assert np.array_equal(ours.reset(seed=4)[0], theirs.reset(seed=4)[0])
    ours.action_space.seed(1)
    for _ in range(40):
        actions = ours.action_space.sample()
        step = ours.step(actions)
        for mine, expected in zip(step[:4], theirs.step(actions)[:4]):
            assert np.array_equal(mine, expected)
    assert step[3].all() and step[4]["_result"].all()

    observations, rewards, terminated, truncated, _ = ours.step(actions)
    assert observations in ours.observation_space
    assert not (rewards.any() or terminated.any() or truncated.any())
    ours.close()
    theirs.close()
