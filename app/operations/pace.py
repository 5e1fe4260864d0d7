"""How fast a person confirms labels, from a project's history: Table 7 of Bago and Ljubešić (2015)."""

from collections.abc import Iterable
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpus_io.corrections import layers_of
from corpus_io.document import Document
from corpus_io.edit import Edit
from corpus_io.project.store import Project
from corpus_io.runs import Origin, spread

PAUSE = timedelta(minutes=5)
MOST_TOKENS_READ = 1_000  # a step that confirms more at once is a bulk change


class Pace(NamedTuple):
    tokens: int
    minutes: float

    @property
    def tokens_a_minute(self) -> float | None:
        """Less than a minute of work says nothing."""
        return self.tokens / self.minutes if self.minutes >= 1 else None


PAPER_BY_HAND, PAPER_CORRECTING = Pace(741, 60), Pace(3_439, 60)


def own_pace(document: Document, project_path: Path, book: int, author: str) -> Pace:
    """It opens the project by itself, so it may run in any thread."""
    query = (
        "SELECT made, edit FROM edits JOIN steps ON step = id "
        "WHERE book = ? AND author = ? AND NOT undone ORDER BY made, step"
    )
    with closing(Project(project_path)) as project:
        rows = project.database.rows(query, book, author)
    return pace_of(document, ((datetime.fromisoformat(made), Edit.from_json(edit)) for made, edit in rows))


def pace_of(document: Document, steps: Iterable[tuple[datetime, Edit]]) -> Pace:
    """A step took the time since the one before. After a pause that is unknown, so its tokens go too."""
    is_counted = document.left_out()
    tokens, time, previous = 0, timedelta(), None
    for made, edit in steps:
        new, is_bulk = 0, False
        for runs in edit.after:
            is_bulk |= bool((runs.rows["origin"] == Origin.BULK).any())
            if runs.layer in layers_of(document):
                rows = runs.rows[runs.rows["origin"] == Origin.CONFIRMED]
                confirmed, _ = spread(*np.searchsorted(document.starts, (rows["start"], rows["end"])))
                new += int((~is_counted[confirmed]).sum())
                is_counted[confirmed] = True
        if previous and made - previous <= PAUSE and not is_bulk and new <= MOST_TOKENS_READ:
            tokens, time = tokens + new, time + (made - previous)
        previous = made
    return Pace(tokens, time / timedelta(minutes=1))
