"""Intervals and Markdown tables, for the scripts that put their figures into the manual."""

import json
import re
import subprocess
import sys
from pathlib import Path
from statistics import fmean

from built import program


def margin(values: list[float]) -> float:
    """Half the width of the 95% interval of their mean, as the lab gives it."""
    command = [program("--no-default-features"), "mean", "--json"]
    numbers = " ".join(map(repr, values))
    printed = subprocess.run(command, input=numbers, check=True, stdout=subprocess.PIPE, text=True).stdout
    return float(json.loads(printed)["margin"])


def ratio_of_totals(pairs: list[tuple[float, float]]) -> str:
    """The sum of the first numbers over that of the second, with its 95% interval."""
    first, second = (fmean(side) for side in zip(*pairs))
    if second == 0:
        return ""
    # The delta method: a ratio of means varies as these residuals do.
    residuals = [(ours - first / second * theirs) / second for ours, theirs in pairs]
    return f"{first / second:.2f} ± {margin(residuals):.2f}"


def table(heads: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [heads, ["---"] * len(heads), *rows])


def update_page(path: Path, tables: dict[str, str]) -> None:
    """Replaces what lies between `<!-- name -->` and `<!-- end -->` with the table of that name."""
    page = path.read_text(encoding="utf-8")
    for name, text in tables.items():
        found = re.search(rf"<!-- {name} -->(.*?)<!-- end -->", page, re.DOTALL)
        if not found:
            sys.exit(f"{path} has no place marked <!-- {name} -->")
        page = f"{page[: found.start(1)]}\n\n{text}\n\n{page[found.end(1) :]}"
    path.write_text(page, encoding="utf-8")
