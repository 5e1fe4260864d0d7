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
        my_deeds = [deed for deed in lineage.standing() if not other.knows(deed.edit.id)]
        namesakes = {deed.author for deed in my_deeds if not _hands_out(deed)}

        def told_apart(deeds: Iterable[Deed]) -> list[Deed]:
            return [
                each._replace(author=f"{each.author} ({title})")
                if each.author in namesakes and not _hands_out(each)
                else each
                for each in deeds
            ]

        news = lineage.news_in(other, self._edit.id)
        news.deeds = told_apart(news.deeds)
        theirs = self._replayed(deed.edit for deed, _ in other.steps)
        self._merge(self._base(other), theirs, [(self._title, my_deeds), (title, news.deeds)])
        lineage.learn(news)
        self.learnt = Learnt(self.learnt.deeds + news.deeds, self.learnt.turns | news.turns)
        # Agreement also takes in what they did before an earlier merge, but no settling of conflicts.
        shared = {deed.edit.id for deed, _ in lineage.steps}
        their_deeds = told_apart(deed for deed, _ in other.steps if deed.edit.id not in shared)
        their_deeds += [deed for deed in news.deeds if deed.merge != self._edit.id]
        own, others = ([deed for deed in each if not _settles(deed)] for each in (my_deeds, their_deeds))
        return self._credit(own), self._credit(others)

    def _base(self, other: Lineage) -> Document:
        """What was hidden from an annotator when she got her file is nothing that she has removed."""
        handing = (deed.edit for each in (self._lineage, other) for deed, _ in each.steps if _hands_out(deed))
        unshared = [edit for edit in handing if not self._lineage.is_common(other, edit.id)]
        return self._replayed([*self._lineage.common_edits(other), *unshared])

    def _credit(self, deeds: list[Deed]) -> Credit:
        blank = self._blank.copy()
        blank.settings = self.result.settings
        blank.cut(sorted(_cuts(self.result, blank)))
        return Credit(blank, deeds)

    def _merge(self, base: Document, theirs: Document, sides: list[tuple[str, list[Deed]]]) -> None:
        """`sides` has the title of my copy and of theirs, each with the steps that the other lacks."""
        mine, blank = self.result.copy(), self._blank
        documents = base, mine, theirs
        settings = merged_settings(*documents, [_setters(each) or [title] for title, each in sides])
        conflicts = _reopened(*documents)
        old, other = _cuts(base, blank), _cuts(theirs, blank)
        self._cuts = (self._cuts | other - old) - (old - other)
        cuts = [*old, *other, *_cuts(mine, blank), *_edges(conflicts)]
        for document in documents:
            older, document.settings = scheme_of(document), settings
            rename_labels(document, chosen_scheme(document).renames_from(older))
            document.cut(cuts)
        self.result = mine.copy()
        names = sorted({LAYOUT, *base.layers, *mine.layers, *theirs.layers} - {CONFLICT})
        merges = {name: LayerMerge(name, *documents, self.result) for name in names}
        self.result.mark_passages([], [])  # which makes it find its passages anew
        parties = [
            Party(title, own, self._credit(deeds))
            for (title, deeds), own in zip(sides, conflicts, strict=True)
        ]
        lodge_disputes(self.result, merges, parties)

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


def _settles(deed: Deed) -> bool:
    return any(runs.layer == CONFLICT for runs in deed.edit.after)


def _setters(deeds: list[Deed]) -> list[str]:
    return list(
        dict.fromkeys(each.author for each in deeds if each.edit.settings_after and not _hands_out(each))
    )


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
