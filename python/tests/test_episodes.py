"""Rewards, endings, lessons, scripts and replays."""

import json
import os
import subprocess

import pytest
from gymnasium import spaces

import bjs_arena
from bjs_arena.actions import MOVES, TARGETS

WAIT = [0, 0, 0, 0, 0]
SHOOT = [0, TARGETS.index({"aim_toward": "enemy1"}), 1, 0, 0]


def play(env, action, **reset):
    """The episode's whole reward, and its last step."""
    env.reset(**reset)
    total = 0.0
    while True:
        _, reward, terminated, truncated, info = env.step(action)
        total += reward
        if terminated or truncated:
            return total, terminated, truncated, info


def test_the_usual_reward_is_the_score_and_the_time_limit_truncates():
    with bjs_arena.env("range.ron") as env:
        total, terminated, truncated, info = play(env, SHOOT, seed=1)
    assert total == info["result"]["tanks"][0]["score"] > 0
    assert (terminated, truncated) == (False, True)


@pytest.mark.parametrize("reward", [{"kills": 10, "won": 0.5}, lambda gains: 10 * gains["kills"] + gains["won"] / 2])
def test_a_reward_can_be_chosen(reward):
    with bjs_arena.env("range.ron", reward=reward) as env:
        assert play(env, SHOOT, seed=1)[0] == 10.5


def test_a_lesson_is_won_or_lost():
    with bjs_arena.env("01_drive_to_the_box") as env:
        assert play(env, [MOVES.index({"toward": "box"}), 0, 0, 0, 0], seed=1)[:2] == (1, True)
        assert play(env, WAIT, seed=1)[:2] == (-1, True)


@pytest.mark.parametrize(("mode", "is_out"), [("Deathmatch", False), ("LastTankStanding", True)])
def test_every_agent_learns_who_won_and_a_respawn_is_no_termination(folder, mode, is_out):
    agents = "(driver: Human, at: (0, 0)), (driver: Human, at: (0, -20), life: 1, armour: 0)"
    tanks = f"[{agents}, (driver: Idle, at: (40, 40))]"
    (folder / "rules.ron").write_text("(survival: (lives: 1))")
    (folder / "m.ron").write_text(
        f'(map: "flat.ron", rules: "rules.ron", time_limit: 60, mode: {mode}, tanks: {tanks})'
    )
    env = bjs_arena.parallel_env("m.ron", reward={"lost": -1})
    env.reset(seed=1)
    steps = [env.step({"tank_1": SHOOT}) for _ in range(30)]
    assert sum(step[4]["tank_2"]["gains"].get("deaths", 0) for step in steps) == 1
    assert env.agents == ["tank_1", "tank_2"]
    while env.agents:
        _, rewards, terminated, _, _ = env.step({"tank_1": WAIT})
    assert (rewards["tank_2"], terminated["tank_2"]) == (-1, is_out)
    env.close()


def test_an_episode_is_saved_as_a_replay():
    with bjs_arena.env("range.ron") as env:
        info = play(env, SHOOT, seed=1, options={"record": "první pokus.replay"})[3]
    command = [os.environ.get("BJS", "bjs"), "replay", "první pokus.replay", "--verify", "--json"]
    verified = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert verified["state_hash"] == info["result"]["state_hash"]


def test_the_shipped_body_reports_its_features_and_takes_a_choice(folder):
    (folder / "pupil.lua").write_text('return require("learning.pupil")')
    with bjs_arena.env("range.ron", script="pupil.lua", actions=spaces.Discrete(10), reward={"kills": 1}) as env:
        assert env.reset(seed=1)[0].shape == (22,)
        assert play(env, 0, seed=1)[0] == 1


def test_mistakes_are_named():
    with pytest.raises(bjs_arena.BjsError, match="did you mean `quick`"):
        bjs_arena.env("quikc")
    with pytest.raises(ValueError, match="no gain called 'kils'"):
        bjs_arena.env("range.ron", reward={"kils": 1})
    with bjs_arena.env("range.ron") as env:
        with pytest.raises(bjs_arena.BjsError, match="reset it first"):
            env.step(WAIT)
        env.reset()
        with pytest.raises(ValueError, match="not in MultiDiscrete"):
            env.step([99, 0, 0, 0, 0])
    with pytest.raises(bjs_arena.BjsError, match="closed"):
        env.reset()
