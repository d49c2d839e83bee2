"""The kinds of action, each a space and the JSON that its points are sent as."""

import json
import math
from functools import cache
from typing import Any, Protocol

import numpy as np
from gymnasium import spaces

MOVES: list[dict[str, Any]] = [
    {},
    {"drive": [1, 0]},
    {"drive": [-1, 0]},
    {"drive": [0, -1]},
    {"drive": [0, 1]},
    *({"toward": name} for name in ["enemy1", "ally1", "box", "life", "ammo", "armour", "goal"]),
    *({"away_from": name} for name in ["enemy1", "danger"]),
]
TARGETS: list[dict[str, Any]] = [{}, *({"aim_toward": name} for name in ["enemy1", "enemy2", "enemy3", "goal"])]


class Actions(Protocol):
    space: spaces.Space[Any]

    def encode(self, action: Any) -> str:
        """`action` is a number or a list, and no array."""


def plain(action: Any) -> Any:
    """An array or one of NumPy's numbers, as Python's own."""
    return action.tolist() if isinstance(action, np.ndarray | np.generic) else action


class Orders:
    """An index into each of: `MOVES`, `TARGETS`, whether to fire, the weapons, and whether to dash."""

    def __init__(self, weapons: list[str]) -> None:
        sizes = [len(MOVES), len(TARGETS), 2, len(weapons), 2]
        self.space: spaces.Space[Any] = spaces.MultiDiscrete(sizes)

        @cache
        def text(choices: tuple[int, ...]) -> str:
            if len(choices) != len(sizes) or any(choice not in range(size) for choice, size in zip(choices, sizes)):
                raise ValueError(f"the action {list(choices)} is not in MultiDiscrete({sizes})")
            move, target, fire, weapon, dash = map(int, choices)
            gun = {"fire": bool(fire), "weapon": weapons[weapon]}
            return json.dumps(MOVES[move] | TARGETS[target] | gun | {"dash": bool(dash)})

        self._text = text

    def encode(self, action: Any) -> str:
        return self._text(tuple(action))


class Commands:
    """From -1 to 1: throttle, steering, the gun's bearing from the hull, the trigger, the weapon and the dash."""

    def __init__(self, weapons: list[str]) -> None:
        self.space: spaces.Space[Any] = spaces.Box(-1.0, 1.0, (6,), np.float32)
        self._weapons = [json.dumps(weapon) for weapon in weapons]

    def encode(self, action: Any) -> str:
        if len(action) != 6 or not math.isfinite(sum(action)):
            raise ValueError(f"the action {action} is not six finite numbers")
        throttle, steer, bearing, fire, weapon, dash = action
        count = len(self._weapons)
        name = self._weapons[min(max(int((weapon + 1) / 2 * count), 0), count - 1)]
        buttons = f'"fire":{"true" if fire > 0 else "false"},"dash":{"true" if dash > 0 else "false"}'
        return f'{{"drive":[{throttle:.3f},{steer:.3f}],"aim":{bearing * 180:.2f},"weapon":{name},{buttons}}}'


class ForScript:
    """Whatever a script makes of the points of a space."""

    def __init__(self, space: spaces.Space[Any]) -> None:
        self.space = space

    def encode(self, action: Any) -> str:
        return json.dumps(action, default=plain, allow_nan=False)
