"""Turn the tokens on which two copies disagree into conflicts, together with those that were open before."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from corpus_io.corrections import Range, layers_of
from corpus_io.document import Document
from corpus_io.emendations.readings import EMENDATION
from corpus_io.runs import Origin, Span
from corpus_io.team.conflicts import Conflict, Version, lodge
from corpus_io.team.credit import Credit
from corpus_io.team.three_way import LayerMerge


class Party(NamedTuple):
    title: str
    conflicts: list[Conflict]
    credit: Credit


_Older = list[tuple[int, Conflict]]  # with the number of the party that had it


def lodge_disputes(result: Document, merges: Mapping[str, LayerMerge], parties: list[Party]) -> None:
    for (first, last), older in list(_places(result, merges, parties)):
        disputed = {name for name, merge in merges.items() if merge.disputed[first:last].any()}
        # The main layer is always held, so that nothing in the place exports as checked.
        held = {*disputed, *(name for _, each in older for name in each.layers), layers_of(result)[0]}
        place = _Place(result, first, last, sorted(held))
        for number, party in enumerate(parties):
            place.reset()
            for name in disputed:
                tokens = np.flatnonzero(merges[name].disputed[first:last]) + first
                result.layer(name).cells[tokens] = merges[name].versions[number][tokens]
            own = [conflict for owner, conflict in older if owner == number]
            authors = [name for conflict in own for name in conflict.versions[0].authors]
            authors = authors or party.credit.authors(result, disputed or held, first, last)
            if authors or disputed:
                place.offer(authors or [party.title])
            for conflict in own:
                for version in (*conflict.versions[1:], conflict.versions[0]):
                    for runs in version.runs(result):
                        result.write(runs)
                    if version is not conflict.versions[0]:
                        place.offer(version.authors)
        place.reset()
        if len(place.versions) > 1:
            # By name, so that one key stands for one person all through the queue.
            versions = sorted(place.versions.values(), key=lambda version: min(version.authors))
            lodge(result, Conflict(*result.extent(first, last), versions))


def _places(
    result: Document, merges: Mapping[str, LayerMerge], parties: list[Party]
) -> Iterator[tuple[Range, _Older]]:
    """Each run of disputed tokens within a passage is a place. It takes in the conflicts that it meets."""
    tokens = np.flatnonzero(np.logical_or.reduce([merge.disputed for merge in merges.values()]))
    opens = (np.diff(tokens, prepend=-2) != 1) | np.isin(tokens, result.passage_bounds)
    runs = zip(tokens[opens].tolist(), (tokens[np.roll(opens, -1)] + 1).tolist(), strict=True)
    found: list[tuple[Range, _Older]] = [(run, []) for run in runs]
    for number, party in enumerate(parties):
        found += [(result.token_range(each.start, each.end), [(number, each)]) for each in party.conflicts]
    first, last, gathered = 0, 0, _Older()
    for (start, end), older in sorted(found, key=lambda each: each[0]):
        if start >= last:
            yield from [((first, last), gathered)] if last else ()
            first, gathered = start, []
        last, gathered = max(last, end), gathered + older
    yield from [((first, last), gathered)] if last else ()


class _Place:
    """Versions are tried out in the document itself, one after another."""

    def __init__(self, document: Document, first: int, last: int, layers: list[str]) -> None:
        self._document, self._tokens = document, np.arange(first, last)
        self._merged = {name: document.layer(name).cells[self._tokens] for name in layers}
        self.versions: dict[object, Version] = {}

    def reset(self) -> None:
        for name, cells in self._merged.items():
            self._document.layer(name).cells[self._tokens] = cells

    def offer(self, authors: list[str]) -> None:
        """What stands there now. People who say the same share a version."""
        meaning, value = [], dict[str, list[Span]]()
        for name in self._merged:
            layer = self._document.layer(name)
            cells = layer.cells[self._tokens]
            labels = cells["label"] * (cells["origin"] > Origin.PREDICTED)
            follows = (labels == np.append(layer.label[self._tokens[0] - 1], labels[:-1])) & (labels != 0)
            meaning.append((labels.tobytes(), (cells["begins"] & follows).tobytes()))
            spans = self._document.snapshot(name, self._tokens)
            value[name] = [span for span in spans if span.origin > Origin.PREDICTED or name == EMENDATION]
        version = self.versions.setdefault(tuple(meaning), Version([], value))
        version.authors.extend(name for name in dict.fromkeys(authors) if name not in version.authors)
