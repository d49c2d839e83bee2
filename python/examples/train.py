"""Trains a tank with Stable-Baselines3's PPO, and exports it as a Lua script.

The agent chooses among the shared skills. `ai_scripts/learning/body.lua` has its features and choices.
"""

import argparse
import csv
import math
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Any

import torch
from gymnasium import spaces
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import SubprocVecEnv, VecMonitor, VecNormalize

import bjs_arena

MAPS = ["mini_arena", "canyon", "old_town", "mesa"]
ENEMIES = ["fsm", "hrp"]
CHOICES = 10

# A choice lasts this many thinks. With much shorter ones, chance alone would seldom keep to a box until it is taken.
THINKS = 15
DISCOUNT = 0.95

# Damage and boxes come sooner than a kill does, so a little for each shortens the wait for a reward.
REWARD = {"score": 1.0, "enemy_score": -1.0, "damage_dealt": 0.004, "damage_taken": -0.002, "bonuses": 0.1}

PUPIL = 'return require("learning.pupil")'

# The curve has a point for each of this many steps.
STAGE = 10_240

SCRIPT = """\
-- A tank whose choice of skill was learnt, by {steps:,} steps of PPO from seed {seed}.
-- `python/examples/train.py` wrote this file.

local body = require("learning.body")
local network = require("learning.network")

---@type Layer[]
local LAYERS = {{
{layers}
}}

return body.brain(network.policy(LAYERS, body.features, {thinks}))
"""


def duel(folder: Path, enemy: str, map_name: str) -> Any:
    match = folder / f"{enemy}_{map_name}.ron"
    match.write_text(f'(map: "{map_name}", time_limit: 120, tanks: [(driver: Human), (driver: Script("{enemy}"))])')
    actions: spaces.Space[Any] = spaces.Discrete(CHOICES)
    return bjs_arena.env(match, script=folder / "pupil.lua", actions=actions, ticks=6 * THINKS, reward=REWARD)


def lua_of(rows: Any, biases: Any) -> str:
    """A row for each neuron, with its weights and then its bias."""
    lines = ["  {"]
    for weights, bias in zip(rows.tolist(), biases.tolist()):
        numbers = [f"{number:.4f}" for number in [*weights, bias]]
        runs = [", ".join(numbers[start : start + 12]) for start in range(0, len(numbers), 12)]
        lines.append("    { " + ",\n      ".join(runs) + " },")
    return "\n".join([*lines, "  },"])


def export(model: Any, scaled: Any, seed: int, script: Path) -> None:
    first, *hidden = [layer for layer in model.policy.mlp_extractor.policy_net if isinstance(layer, torch.nn.Linear)]
    # The first layer takes over the scaling of the features.
    rows = first.weight.detach().numpy() / (scaled.obs_rms.var + scaled.epsilon) ** 0.5
    biases = first.bias.detach().numpy() - rows @ scaled.obs_rms.mean
    rest = [lua_of(layer.weight, layer.bias) for layer in [*hidden, model.policy.action_net]]
    layers = "\n".join([lua_of(rows, biases), *rest])
    script.write_text(SCRIPT.format(steps=model.num_timesteps, seed=seed, layers=layers, thinks=THINKS))


def train(folder: Path, steps: int, seed: int, script: Path) -> None:
    (folder / "pupil.lua").write_text(PUPIL)
    duels = SubprocVecEnv([partial(duel, folder, enemy, map_name) for enemy in ENEMIES for map_name in MAPS])
    scaled = VecNormalize(VecMonitor(duels), clip_obs=math.inf, epsilon=0.01, gamma=DISCOUNT)
    model = PPO(
        "MlpPolicy",
        scaled,
        n_steps=256,
        batch_size=256,
        n_epochs=8,
        learning_rate=1e-3,
        gamma=DISCOUNT,
        gae_lambda=0.8,
        ent_coef=0.003,
        stats_window_size=STAGE // 80,
        policy_kwargs={"net_arch": {"pi": [32, 32], "vf": [64, 64]}},
        seed=seed,
        device="cpu",
    )
    began = time.monotonic()
    with script.with_suffix(".csv").open("w", newline="") as file:
        curve = csv.writer(file)
        curve.writerow(["steps", "seconds", "mean_reward"])
        while model.num_timesteps < steps:
            model.learn(min(STAGE, steps - model.num_timesteps), reset_num_timesteps=False)
            rewards = [episode["r"] for episode in model.ep_info_buffer]
            point = [model.num_timesteps, round(time.monotonic() - began), f"{sum(rewards) / len(rewards):.2f}"]
            curve.writerow(point)
            file.flush()
            export(model, scaled, seed, script)
            print("{} steps in {} s: a mean reward of {} a duel".format(*point), flush=True)
    scaled.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("script", type=Path, help="the Lua file to write. Its learning curve goes beside it, as CSV")
    parser.add_argument("--steps", type=int, default=16 * STAGE)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.script.suffix != ".lua":
        parser.error("the script's name must end in .lua")
    for path in [arguments.script, arguments.script.with_suffix(".csv")]:
        if path.exists():
            parser.error(f"{path} is there already")
    # The networks are too small to gain from more.
    torch.set_num_threads(1)
    with tempfile.TemporaryDirectory() as folder:
        train(Path(folder), arguments.steps, arguments.seed, arguments.script)
    print(f"Wrote {arguments.script}")


if __name__ == "__main__":
    main()
