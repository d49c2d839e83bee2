"""The game's process."""

import subprocess
import sys
import time
from pathlib import Path

import pytest

import bjs_arena

TRAINER = """
import bjs_arena
env = bjs_arena.vector_env("brawl.ron", 2)
env.reset()
print(flush=True)
while True:
    env.step(env.action_space.sample())
"""


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def games_of(parent):
    listed = subprocess.run(["pgrep", "--parent", str(parent)], capture_output=True, text=True, check=True)
    return listed.stdout.split()


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_killed_python_leaves_no_process():
    with subprocess.Popen([sys.executable, "-c", TRAINER], stdout=subprocess.PIPE) as trainer:
        try:
            trainer.stdout.readline()
            [game] = games_of(trainer.pid)
            assert is_running(game)
        finally:
            trainer.kill()
    give_up_at = time.monotonic() + 60
    while is_running(game):
        assert time.monotonic() < give_up_at
        time.sleep(0.01)


def test_a_missing_program_is_named(monkeypatch):
    monkeypatch.setenv("BJS", "./no_such_game")
    with pytest.raises(bjs_arena.BjsError, match="cannot run ./no_such_game"):
        bjs_arena.env()
