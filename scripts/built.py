"""Finds the program for the scripts that measure it."""

import json
import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


@cache
def program(*cargo_flags: str) -> str:
    """The path in BJS, or else that of this checkout's `bjs`, which is built first."""
    if chosen := os.environ.get("BJS"):
        return str(Path(shutil.which(chosen) or chosen).resolve())
    command = ["cargo", "build", "--locked", "--message-format=json-render-diagnostics", *cargo_flags]
    messages = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    return str(next(path for message in messages if (path := json.loads(message).get("executable"))))
