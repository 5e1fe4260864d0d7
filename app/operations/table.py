"""Figures in rows and columns, for the command line and the window."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_FIGURE = re.compile(r"[-\[]?\d[\d.,%() \]]*")


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]


def cell_text(cell: object) -> str:
    return f"{cell:.4f}" if isinstance(cell, float) else str(cell)


def is_figure(cell: object) -> bool:
    return bool(_FIGURE.fullmatch(cell_text(cell)))


def percent(share: float, decimals: int = 0) -> str:
    """Nearly none and nearly all are not rounded to none and all."""
    least = 10 ** -(decimals + 2)
    return f"{min(max(share, least), 1 - least):.{decimals}%}" if 0 < share < 1 else f"{share:.0%}"


def small_percent(share: float) -> str:
    return "<0.01%" if 0 < share < 0.0001 else f"{share:.2%}"
