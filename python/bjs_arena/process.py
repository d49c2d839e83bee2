"""Running `bjs step`, and exchanging lines with it."""

import contextlib
import json
import os
import subprocess
import weakref
from typing import Any

from .log import Log

PROTOCOL_VERSION = 1

# How long the program has to finish its replays, in seconds.
CLOSING_TIME = 10


class BjsError(RuntimeError):
    """The game refused something, or is not running."""


class Process:
    """The program ends when its input does, so it cannot outlive this one, however this one ends."""

    def __init__(self, arguments: list[str]) -> None:
        program = os.environ.get("BJS") or "bjs"
        try:
            # In a session of its own, it is not stopped by a Ctrl-C that Python goes on from.
            self._child = subprocess.Popen(
                [program, "step", *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            raise BjsError(f"cannot run {program}: {error.strerror}. Put bjs on the path, or name it in BJS") from error
        assert self._child.stdin and self._child.stdout and self._child.stderr
        self._input = self._child.stdin
        self._output = self._child.stdout
        self._log = Log(self._child.stderr)
        self._is_owed_a_reply = False
        self.close = weakref.finalize(self, _stop, self._child, os.getpid())
        self.greeting = self._read()
        self._log.begin_echo()
        if self.greeting.get("version") != PROTOCOL_VERSION:
            self.close()
            raise BjsError(f"{program} speaks version {self.greeting.get('version')}, and not {PROTOCOL_VERSION}")

    def ask(self, turns: list[str]) -> list[dict[str, Any]]:
        """Sends a turn for each match, as JSON, and gives their states."""
        if not self.close.alive:
            raise BjsError("the environment is closed")
        # After a Ctrl-C, the last reply may not have been read.
        if self._is_owed_a_reply:
            self._read()
        with contextlib.suppress(BrokenPipeError):
            self._input.write(f'{{"matches":[{",".join(turns)}]}}\n'.encode())
            self._input.flush()
        self._is_owed_a_reply = True
        reply = self._read()
        if "error" in reply:
            raise BjsError(reply["error"])
        states: list[dict[str, Any]] = reply["matches"]
        return states

    def _read(self) -> dict[str, Any]:
        line = self._output.readline()
        self._is_owed_a_reply = False
        if not line:
            self.close()
            raise BjsError(self._log.last_words() or f"bjs ended with status {self._child.returncode}")
        reply: dict[str, Any] = json.loads(line.decode())
        return reply


def _stop(child: "subprocess.Popen[bytes]", owner: int) -> None:
    if os.getpid() != owner:
        return
    assert child.stdin and child.stdout
    child.stdout.close()
    with contextlib.suppress(BrokenPipeError):
        child.stdin.close()
    try:
        child.wait(CLOSING_TIME)
    except subprocess.TimeoutExpired:
        child.kill()
        child.wait()
