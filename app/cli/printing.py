"""Tables and progress on a terminal."""

import sys

from app.operations.table import Table, cell_text, is_figure
from models.progress import Progress


def print_table(table: Table) -> None:
    columns = []
    for heading, *cells in zip(table.header, *table.rows, strict=True):
        texts = [cell_text(cell) for cell in (heading, *cells)]
        align = str.rjust if any(map(is_figure, cells)) else str.ljust
        width = max(map(len, texts))
        columns.append([align(text, width) for text in texts])
    lines = ("  ".join(row).rstrip() for row in zip(*columns, strict=True))
    print(table.title, *lines, "", sep="\n", flush=True)


def show_progress(progress: Progress) -> None:
    if sys.stderr.isatty():
        ending = "\n" if progress.done == progress.total else ""
        print(f"\r{progress.text}: {progress.done / progress.total:.0%}", end=ending, file=sys.stderr)
