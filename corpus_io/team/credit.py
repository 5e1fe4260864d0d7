"""Who has decided what, read from the steps that each person made."""

from collections.abc import Iterable, Iterator

import numpy as np

from corpus_io.document import Document
from corpus_io.edit import Edit
from corpus_io.emendations.readings import EMENDATION
from corpus_io.runs import Origin, Runs
from corpus_io.scheme import with_current_names
from corpus_io.team.lineage import Deed


def _decisions(edit: Edit) -> Iterator[Runs]:
    """Without the labels that an edit only takes along: renamed, next to a span, or under corrected text."""
    if "scheme" in edit.settings_after:
        return
    firsts = {runs.layer: runs for runs in reversed(edit.after)}
    for runs in [firsts[EMENDATION]] if EMENDATION in firsts else firsts.values():
        yield runs.where(runs.rows["origin"] == Origin.CONFIRMED)


def _on_whole_tokens(document: Document, runs: Runs) -> Runs:
    """A word may have been split when it was labelled, and be whole again now."""
    firsts, lasts = np.searchsorted(document.starts, (runs.rows["start"], runs.rows["end"]))
    some = firsts < lasts
    moved = runs.where(some).changed(start=document.starts[firsts[some]], end=document.ends[lasts[some] - 1])
    return with_current_names(document, moved)


class Credit:
    """For each person, the text with her own decisions alone as confirmed labels. All keep its tokens."""

    def __init__(self, blank: Document, deeds: Iterable[Deed]) -> None:
        deeds = list(deeds)
        merges = {deed.merge for deed in deeds}
        self.documents: dict[str, Document] = {}
        for deed in deeds:
            if deed.edit.id not in merges:
                if deed.author not in self.documents:
                    self.documents[deed.author] = blank.copy()
                    for layer in self.documents[deed.author].layers.values():
                        layer.origin[:] = np.minimum(layer.origin, Origin.SOURCE)
                for runs in _decisions(deed.edit):
                    self.documents[deed.author].write(_on_whole_tokens(blank, runs))

    def authors(self, version: Document, layers: Iterable[str], first: int, last: int) -> list[str]:
        """Those who have given one of these tokens the label that it has in a version."""

        def agrees(own: Document, name: str) -> bool:
            mine, shown = own.layer(name), version.layer(name)
            decided = np.flatnonzero(mine.origin[first:last] == Origin.CONFIRMED) + first
            return len(decided) > 0 and all(mine.name_at(n) == shown.name_at(n) for n in decided.tolist())

        layers = list(layers)
        return [name for name, own in self.documents.items() if any(agrees(own, layer) for layer in layers)]
