"""Plays the main commands of a Windows build under Wine. `scripts/windows` builds it, and runs this."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

# Every path has a space and an accent in it, and is given with backslashes.
HOME = "má hra"
BOTS = rf"{HOME}\žáci a boti"
MATCH = rf"{HOME}\zápas 1.ron"
LEAGUE = rf"{HOME}\liga ž.ron"
ADDRESS = "127.0.0.1:47479"
PATIENCE_SECONDS = 600


def command(*arguments: str) -> list[str]:
    return ["wine", PROGRAM, *arguments]


def bjs(*arguments: str, status: int = 0, says: str = "", typed: str = "") -> str:
    """Runs the program to its end, checks its status and its words, and returns its output."""
    ran = subprocess.run(
        command(*arguments), input=typed, capture_output=True, encoding="utf-8", timeout=PATIENCE_SECONDS, check=False
    )
    if ran.returncode != status or says not in ran.stdout + ran.stderr:
        sys.exit(f"bjs {' '.join(arguments)} ended with status {ran.returncode}:\n{ran.stdout}{ran.stderr}")
    print("ok  bjs", *arguments, flush=True)
    return ran.stdout


@contextmanager
def running(*arguments: str) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(command(*arguments), stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process
        finally:
            process.kill()


def here(path: str) -> Path:
    return Path(path.replace("\\", "/"))


def write(path: str, text: str) -> None:
    """Saves a file as Notepad would."""
    here(path).parent.mkdir(parents=True, exist_ok=True)
    here(path).write_text(text, encoding="utf-8-sig", newline="\r\n")


def require(holds: bool, what: str) -> None:
    if not holds:
        sys.exit(f"It is not true that {what}.")


def matches() -> None:
    bjs("run", "Quick", "--time-limit", "2", says="Fiona")
    bjs("init", HOME, says="Wrote")
    write(rf"{BOTS}\Žofie O'Brien.lua", "local pace = require('části.tempo') -- @ ž\nreturn function(tank) tank:drive(pace, 0) end")
    write(rf"{BOTS}\části\tempo.lua", "return 1")
    write(rf"{BOTS}\smyčka.lua", "local p = 1 -- @tune 0..2\nreturn function() pcall(error) while true do end end")
    write(MATCH, """(map: "Mini_Arena", time_limit: 2, tanks: [(driver: Script("žáci a boti\\Žofie O'Brien.lua")),\n(driver: Human)])""")
    bjs("check", MATCH, rf"{BOTS}\Žofie O'Brien.lua")
    bjs("check", rf"{BOTS}\smyčka.lua", status=1, says="over its budget")
    played = json.loads(bjs("run", MATCH, "--json", "--record", rf"{HOME}\záznam 1.replay"))
    require(played["tanks"][0]["distance"] > 5, "the script drove")
    require(json.loads(bjs("replay", rf"{HOME}\záznam 1.replay", "--verify", "--json")) == played, "the replay is the match")
    bjs("run", "Z:" + str(here(MATCH).resolve()).replace("/", "\\"), says=played["state_hash"])
    bjs("run", MATCH, "--record", MATCH, status=2, says="not a replay")
    bjs("map", "CANYON", "--png", rf"{HOME}\mapa č.png", says="Wrote")
    bjs("graph", "HRP", says="digraph")


def lab() -> None:
    results, short = rf"{HOME}\výsledky 1.jsonl", ["--match", MATCH, "--time-limit", "0.5"]
    write(LEAGUE, '(folder: "žáci a boti", maps: ["mini_arena"], rounds: 1, time_limit: 1)')
    for _ in range(2):
        table = bjs("league", LEAGUE, "--results", results, "--csv", rf"{HOME}\tabulka č.csv", "--html", rf"{HOME}\zpráva č.html")
    require(f'bjs play "{here(LEAGUE)}" --match 1' in table, "a league's command is quoted for cmd and PowerShell")
    write(LEAGUE, '(folder: "žáci a boti", maps: ["mini_arena"], rounds: 5000, time_limit: 1)')
    before = here(results).stat().st_size
    with running("league", LEAGUE, "--results", results, "--jobs", "1") as league:
        while here(results).stat().st_size <= before and league.poll() is None:
            time.sleep(0.2)
        bjs("report", results, says="Žofie O'Brien")
        bjs("league", LEAGUE, "--results", results, status=1, says="another run is writing")
        require(league.poll() is None, "the league was still running")
    bjs("tournament", MATCH, "--rounds", "2", says="Win chance")
    bjs("compare", "fsm", rf"{BOTS}\Žofie O'Brien.lua", *short, "--rounds", "2", says="Effect")
    bjs("tune", rf"{BOTS}\smyčka.lua", *short, "--generations", "1", "--population", "4", "--rounds", "1", "--test-rounds", "2")


def missions() -> None:
    lesson = rf"{BOTS}\lekce č. 1.lua"
    bjs("school", "1", "--bot", lesson, says="Lesson 1")
    write(lesson, bjs("school", "1", "--solution"))
    bjs("school", "1", "--bot", lesson, "--test", says="PASS")
    bjs("school", says="To take the next: bjs school 2")
    bjs("test", "01_first_day", "--bot", "campaigner", "--rounds", "1", says="PASS")
    requests = '{"matches": [{"reset": {}}]}\r\n{"matches": [{"actions": [{"drive": [1, 0]}]}]}\r\n'
    replies = bjs("step", MATCH, typed=requests).splitlines()
    require(json.loads(replies[2])["matches"][0]["time"] == 0.1, "an agent played a step")


def network() -> None:
    with running("serve", MATCH, "--listen", ADDRESS, "--password", "heslíčko", "--rounds", "1") as server:
        require(server.stderr is not None and "Listening" in server.stderr.readline(), "the server listens")
        bjs("join", ADDRESS, "--bot", "hrp", "--password", "špatně", status=1, says="the password is wrong")
        bjs("join", ADDRESS, "--bot", "hrp", "--password", "heslíčko", "--name", "Zoë", says="Zoë")


def window() -> None:
    # Xvfb gives no refresh rate, which a desktop of Wine's own makes up for. Wine 8 cannot compile Direct3D's shaders.
    for key, name, value in [("Explorer", "Desktop", "Default"), (r"Explorer\Desktops", "Default", "1400x900")]:
        setting = ["reg", "add", rf"HKCU\Software\Wine\{key}", "/v", name, "/d", value, "/f"]
        subprocess.run(["wine", *setting], check=True, capture_output=True)
    subprocess.run(["wineserver", "--wait"], check=True)
    os.environ["WGPU_BACKEND"] = "vulkan"
    picture = rf"{HOME}\snímek 1.png"
    bjs("play", MATCH, "--screenshot", picture, "--at", "1.5")
    require(here(picture).stat().st_size > 100_000, "the window drew a scene")
    kept = Path(PROGRAM).with_name("under-wine.png")
    kept.write_bytes(here(picture).read_bytes())
    print("The window's picture is", kept)


PROGRAM = str(Path(sys.argv[1]).resolve())

with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    prefix = str(Path(PROGRAM).with_name("wine"))
    os.environ.update(WINEPREFIX=prefix, WINEDEBUG="-all", LC_ALL="C.UTF-8", BJS_DATA_DIR=rf"{HOME}\data")
    matches()
    lab()
    missions()
    network()
    if "--headless" not in sys.argv:
        window()
