"""What the game writes to standard error: why it would not start, and then what scripts print."""

import sys
import threading
from collections import deque
from typing import IO

KEPT_LINES = 30


class Log:
    """It is passed on through `sys.stderr`, so that a notebook shows it too."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._lines: deque[str] = deque(maxlen=KEPT_LINES)
        self._echoes = False
        self._reader = threading.Thread(target=self._read, args=[pipe], daemon=True)
        self._reader.start()

    def begin_echo(self) -> None:
        self._echoes = True

    def last_words(self) -> str:
        """The game must have ended."""
        self._reader.join()
        return "".join(self._lines).strip()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            for line in pipe:
                text = line.decode(errors="replace")
                self._lines.append(text)
                if self._echoes:
                    sys.stderr.write(text)
