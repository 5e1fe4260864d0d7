"""What a merge reports: how far the annotators agree, and who did how much."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from app.operations.table import Table
from corpus_io.layer import LAYOUT
from corpus_io.team.lineage import Deed
from models.agreement import Agreement

_UNDEFINED = "–"


class Pair(NamedTuple):
    first: str
    second: str
    layer: str
    agreement: Agreement


def _figure(value: float | None) -> object:
    return _UNDEFINED if value is None else value


def _local(made: str) -> str:
    return f"{datetime.fromisoformat(made).astimezone():%Y-%m-%d %H:%M}"


def report(pairs: Sequence[Pair], deeds: Iterable[Deed]) -> list[Table]:
    """The tables of agreement are absent if no word was decided twice."""
    overall, by_label, times = [], [], dict[str, list[str]]()
    for first, second, layer, found in pairs:
        names = f"{first} and {second}", "entries" if layer == LAYOUT else layer
        overall.append((*names, found.words, found.observed, _figure(found.kappa), _figure(found.spans.f1)))
        by_label += [(*names, label, *counts, _figure(counts.f1)) for label, counts in found.by_label.items()]
    for deed in deeds:
        times.setdefault(deed.author, []).append(deed.made)
    work = [(author, len(made), _local(min(made)), _local(max(made))) for author, made in times.items()]
    tables = [
        Table(
            "Agreement", ("Annotators", "Layer", "Words", "Same label", "Cohen's kappa", "Span F1"), overall
        ),
        Table(
            "Spans by label", ("Annotators", "Layer", "Label", "First", "Second", "Both", "Span F1"), by_label
        ),
        Table("Who did the work", ("Name", "Steps", "From", "Until"), work),
    ]
    return [table for table in tables if table.rows]
