"""Figures in rows and columns, for the command line and the window."""

from collections.abc import Sequence
from typing import NamedTuple


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]


def cell_text(cell: object) -> str:
    return f"{cell:.4f}" if isinstance(cell, float) else str(cell)
