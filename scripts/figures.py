"""Intervals and Markdown tables, for the scripts that put their figures into the manual."""

import math
import re
import sys
from pathlib import Path
from statistics import stdev

# The 97.5th percentile of the normal distribution, and of Student's t from 1 degree of freedom up.
Z = 1.959964
STUDENT = [12.706, 4.303, 3.182, 2.776, 2.571]


def student(freedom: int) -> float:
    """The 97.5th percentile of Student's t: tabulated while it is far from normal, then by its series."""
    if freedom <= len(STUDENT):
        return STUDENT[freedom - 1]
    return Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)


def margin(values: list[float]) -> float:
    """Half the width of the 95% interval of their mean."""
    return student(len(values) - 1) * stdev(values) / math.sqrt(len(values))


def verdict(met: bool) -> str:
    return "Yes" if met else "**No**"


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
