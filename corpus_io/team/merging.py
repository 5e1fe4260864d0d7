"""Merge other copies of a project into one, as a single edit."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from corpus_io.document import Document
from corpus_io.edit import Edit
from corpus_io.layer import BLANK_CELL, LAYOUT
from corpus_io.scheme import chosen_scheme, scheme_of
from corpus_io.team.assignments import ASSIGNMENT
from corpus_io.team.conflicts import CONFLICT, Conflict, conflicts_in_text
from corpus_io.team.credit import Credit
from corpus_io.team.disputes import Party, lodge_disputes
from corpus_io.team.lineage import Deed, Learnt, Lineage
from corpus_io.team.schemes import rename_labels
from corpus_io.team.settings import merged_settings
from corpus_io.team.three_way import LayerMerge
from corpus_io.tokens import Offsets


class Merger:
    """`blank` is the source as it is read. `lineage` is that of the copy that takes the others in."""

    def __init__(self, blank: Document, lineage: Lineage, title: str) -> None:
        self._blank, self._lineage, self._title = blank, lineage, title
        self._edit = Edit("Merge")
        self._start = self.result = self._replayed(deed.edit for deed, _ in lineage.steps)
        self._cuts = _cuts(self._start, blank)  # those that people want; the result may have more
        self.learnt = Learnt()

    def _replayed(self, edits: Iterable[Edit]) -> Document:
        document = self._blank.copy()
        for edit in edits:
            edit.apply(document)
        return document

    def add(self, other: Lineage, title: str) -> tuple[Credit, Credit]:
        """Returns what people have decided on my side and on theirs, without seeing the other's work."""
        lineage = self._lineage
        # What was hidden from an annotator is not something that she has removed.
        handing = [deed.edit for each in (lineage, other) for deed, _ in each.steps if _hands_out(deed)]
        common = lineage.common_edits(other)
        base = self._replayed([*common, *(edit for edit in handing if not lineage.is_common(other, edit.id))])
        mine, theirs = self.result.copy(), self._replayed(deed.edit for deed, _ in other.steps)
        own_steps = {deed.edit.id for deed, _ in lineage.steps}
        my_deeds = [deed for deed in lineage.standing() if not other.knows(deed.edit.id)]
        namesakes = {deed.author for deed in my_deeds if not _hands_out(deed)}

        def told_apart(deed: Deed) -> Deed:
            return deed._replace(author=f"{deed.author} ({title})") if deed.author in namesakes else deed

        their_deeds = [told_apart(deed) for deed in other.standing() if deed.edit.id not in own_steps]
        credits = self._merge(base, mine, theirs, (my_deeds, their_deeds), (self._title, title))
        news = lineage.news_in(other, self._edit.id)
        news.deeds = list(map(told_apart, news.deeds))
        lineage.learn(news)
        self.learnt = Learnt(self.learnt.deeds + news.deeds, self.learnt.turns | news.turns)
        return credits

    def _merge(
        self,
        base: Document,
        mine: Document,
        theirs: Document,
        deeds: tuple[list[Deed], list[Deed]],
        titles: tuple[str, str],
    ) -> tuple[Credit, Credit]:
        setters = [
            list(dict.fromkeys(d.author for d in each if d.edit.settings_after and not _hands_out(d)))
            or [title]
            for each, title in zip(deeds, titles, strict=True)
        ]
        settings = merged_settings(base, mine, theirs, setters)
        conflicts = _reopened(base, mine, theirs)
        blank = self._blank.copy()
        blank.settings = settings
        for document in (base, mine, theirs):
            rename_labels(document, chosen_scheme(blank).renames_from(scheme_of(document)))
            document.settings = settings
        credits = Credit(blank, deeds[0]), Credit(blank, deeds[1])
        other, old = _cuts(theirs, blank), _cuts(base, blank)
        self._cuts = (self._cuts | other - old) - (old - other)
        documents = [base, mine, theirs, *(each for credit in credits for each in credit.documents.values())]
        edges = [*(cut for each in documents for cut in _cuts(each, blank)), *_edges(conflicts)]
        for document in documents:
            document.cut(edges)
        self.result = mine.copy()
        names = sorted({LAYOUT, *base.layers, *mine.layers, *theirs.layers} - {CONFLICT})
        merges = {name: LayerMerge(name, base, mine, theirs, self.result) for name in names}
        self.result.mark_passages([], [])  # which makes it find its passages anew
        parties = [Party(*each) for each in zip(titles, conflicts, credits, strict=True)]
        lodge_disputes(self.result, merges, parties)
        return credits

    def edit(self, name: str) -> Edit:
        """From the first copy to the result, whose layers have grown out of it and so number labels alike."""
        start, result = self._start.copy(), self.result
        start.cut(result.starts)
        runs = [
            result.snapshot(layer, np.flatnonzero(start.layer(layer).cells != result.layer(layer).cells))
            for layer in result.layers
        ]
        keys = start.settings.keys() | result.settings.keys()
        settings = {
            k: result.settings.get(k) for k in keys if start.settings.get(k) != result.settings.get(k)
        }
        cuts = np.setdiff1d(result.starts, self._start.starts, assume_unique=True)
        planned = Edit.planned(name, self._start, runs, cuts.tolist(), settings)
        unwanted = np.array(sorted(_cuts(result, self._blank) - self._cuts), np.int64)
        return replace(planned, joins=tuple(_needless(result, unwanted)), id=self._edit.id)


def _hands_out(deed: Deed) -> bool:
    return bool(deed.edit.settings_after.get(ASSIGNMENT))


def _reopened(base: Document, *copies: Document) -> list[list[Conflict]]:
    """Put each open conflict's first version in its place, so that it merges like any decision."""
    old, *own = map(conflicts_in_text, (base, *copies))
    places = [{each[:2] for each in conflicts} for conflicts in own]
    settled = {each[:2] for each in old if not all(each[:2] in side for side in places)}
    kept = [[each for each in conflicts if each[:2] not in settled] for conflicts in own]
    for document, conflicts in zip(copies, kept, strict=True):
        for runs in (runs for each in conflicts for runs in each.versions[0].runs(document)):
            document.write(runs)
        if CONFLICT in document.layers:
            document.layers[CONFLICT].cells[:] = BLANK_CELL
    return kept


def _cuts(document: Document, blank: Document) -> set[int]:
    is_uncut = len(document) == len(blank)
    return (
        set() if is_uncut else set(np.setdiff1d(document.starts, blank.starts, assume_unique=True).tolist())
    )


def _edges(conflicts: list[list[Conflict]]) -> Iterator[int]:
    for version in (version for side in conflicts for each in side for version in each.versions):
        for spans in version.value.values():
            yield from (edge for span in spans for edge in span[:2])


def _needless(document: Document, cuts: Offsets) -> list[int]:
    """Those of the cuts that part no labels."""
    halves = np.searchsorted(document.starts, cuts)
    is_needless = np.ones(len(cuts), np.bool_)
    for name, layer in document.layers.items():
        is_alike = (layer.label[halves] == layer.label[halves - 1]) & (
            layer.origin[halves] == layer.origin[halves - 1]
        )
        is_needless &= (layer.label[halves] == 0 if name == LAYOUT else is_alike) & ~layer.begins[halves]
    return list(cuts[is_needless].tolist())
