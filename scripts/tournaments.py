"""Plays tournaments for the scripts that measure the game. Scripts that keep their results in one folder share them."""

import argparse
import hashlib
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from built import ROOT, program

MAPS = sorted(path.stem for path in (ROOT / "maps").glob("*.ron"))
TICKS_PER_SECOND = 60
# The tanks on each side of a three against three, and their seats.
SIDE = 3
OURS, THEIRS = slice(SIDE), slice(SIDE, None)

# A match's result, or a line of an events file, as `bjs` writes it.
Record = dict[str, Any]


@dataclass(frozen=True)
class Entry:
    """Tanks with one driver: `random`, or a script by name or path."""

    driver: str
    count: int = 1
    team: str = ""
    tank_class: str = "medium"

    def text(self) -> str:
        driver = "Random" if self.driver == "random" else f"Script({json.dumps(self.driver, ensure_ascii=False)})"
        team = f', team: "{self.team}"' if self.team else ""
        return f'(driver: {driver}, class: "{self.tank_class}", count: {self.count}{team})'


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def total(results: list[Record], field: str, seats: slice) -> float:
    """A field of the tanks in some seats, added up over matches."""
    return float(sum(tank[field] for result in results for tank in result["tanks"][seats]))


def by_side(results: list[Record], field: str) -> list[tuple[float, float]]:
    """The first side's total and the second's, in each match."""
    return [(total([each], field, OURS), total([each], field, THEIRS)) for each in results]


def share_of_wins(results: list[Record], seat: int) -> float:
    """A tie for first is shared."""
    wins = 0.0
    for result in results:
        scores = [tank["score"] for tank in result["tanks"]]
        if scores[seat] == max(scores):
            wins += 1 / scores.count(max(scores))
    return wins / len(results)


@dataclass(frozen=True)
class Lab:
    """A results file is kept for each match and map, so that no seed is played twice."""

    folder: Path
    first_seed: int
    jobs: int | None

    def write(self, text: str, extension: str) -> str:
        """Saves a script or a match, and returns its path."""
        path = self.folder / f"{digest(text)}.{extension}"
        path.write_text(text, encoding="utf-8")
        return path.as_posix()

    def match(self, entries: list[Entry], mode: str = "Deathmatch") -> str:
        tanks = ", ".join(entry.text() for entry in entries)
        return self.write(f'(map: "mini_arena", mode: {mode}, tanks: [{tanks}])\n', "ron")

    def play(self, match: str, rounds: int, level: str = "") -> list[Record]:
        """The results of a match's first seeds, in order. It is played on its own map unless a `level` is given."""
        print(Path(match).stem, Path(level).stem, file=sys.stderr, flush=True)
        file = self.folder / f"{digest(match + level)}.jsonl"
        command = ["tournament", match, f"--seed={self.first_seed}", f"--rounds={rounds}", f"--results={file}"]
        if level:
            command.append(f"--map={level}")
        if self.jobs:
            command.append(f"--jobs={self.jobs}")
        run(command)
        by_seed = {result["seed"]: result for result in read_lines(file)}
        results = [by_seed[seed] for seed in self.seeds(rounds)]
        if total(results, "script_errors", slice(None)):
            sys.exit(f"a script raised errors in {match}, so its figures would mean nothing")
        return results

    def play_on(self, levels: list[str], match: str, rounds: int) -> list[Record]:
        return [result for level in levels for result in self.play(match, rounds, level)]

    def events(self, match: str, seed: int, seconds: int) -> list[Record]:
        file = self.folder / f"{digest(match)}-{seed}.events"
        run(["run", match, f"--seed={seed}", f"--time-limit={seconds}", f"--events={file}"])
        return read_lines(file)

    def seeds(self, count: int) -> range:
        return range(self.first_seed, self.first_seed + count)

    def seeds_in_words(self, count: int) -> str:
        return f"Seeds {self.first_seed} to {self.first_seed + count - 1}"


def run(arguments: list[str]) -> None:
    ran = subprocess.run(
        [program("--no-default-features"), *arguments], cwd=ROOT, capture_output=True, text=True, check=False
    )
    if ran.returncode != 0:
        sys.exit(ran.stderr)


def read_lines(file: Path) -> list[Record]:
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def round_count(text: str) -> int:
    if int(text) < 2:
        raise argparse.ArgumentTypeError("it must be 2 or more, to give an interval")
    return int(text)


def add_lab_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--seed", type=int, default=1, metavar="N", help="the first seed (default: 1)")
    add("--jobs", type=int, metavar="N", help="matches at once (default: one for each core)")
    add("--keep", type=Path, metavar="DIR", help="keep the results there, and carry on from any that it holds")
    add("--write", action="store_true", help="also put the figures into the manual")


@contextmanager
def open_lab(options: argparse.Namespace) -> Iterator[Lab]:
    """Ctrl-C inside it ends the script quietly."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        try:
            yield Lab(folder, options.seed, options.jobs)
        except KeyboardInterrupt:
            sys.exit(130)
