"""Tables on a terminal."""

from app.operations.table import Table, cell_text, is_figure


def print_table(table: Table) -> None:
    columns = []
    for heading, *cells in zip(table.header, *table.rows, strict=True):
        texts = [cell_text(cell) for cell in (heading, *cells)]
        align = str.rjust if any(map(is_figure, cells)) else str.ljust
        width = max(map(len, texts))
        columns.append([align(text, width) for text in texts])
    lines = ("  ".join(row).rstrip() for row in zip(*columns, strict=True))
    print(table.title, *lines, "", sep="\n", flush=True)
