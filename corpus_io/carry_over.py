"""Carry a person's work over to a newer OCR or edition of the same text."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from corpus_io.alignment import UNPAIRED, Alignment, spelling_key
from corpus_io.document import Document
from corpus_io.edit import Edit
from corpus_io.emendations.copies import Rewording, corrected_copy, cut_tokens
from corpus_io.emendations.edits import reworded
from corpus_io.emendations.readings import EMENDATION, corrections_in, is_corrected, reading_of, readings
from corpus_io.layer import LAYOUT, PASSAGE_KINDS, Layer, Layout
from corpus_io.runs import Origin, Runs, Span
from corpus_io.source import Landmark
from corpus_io.tokens import Flags, Offsets, fold
from corpus_io.writers.table import one_line

_SETTINGS = ("markers", "scheme", "header", "chosen_matrix")
_MOST_NEW_TOKENS = 3  # that a span takes in, where the new text has more than the old
_MOST_CONTEXT = 20  # tokens, between those on either side of a correction that have partners
_QUOTED_CHARACTERS = 40


class Carried(NamedTuple):
    edit: Edit
    placed: int  # labels, entry starts and corrections
    unplaced: list[Landmark]  # where each would have stood in the new text, and what it was


def carry_over(old: Document, new: Document) -> Carried:
    """The one edit that gives `new` what was decided in `old`, origins included. Neither is changed.

    Predictions are not carried, and what has been decided in `new` with as much authority stays.
    """
    carrier = _Carrier(old, new)
    if is_corrected(old):
        carrier.carry_corrections()
    carrier.carry_labels()
    settings = {
        key: old.settings[key] for key in _SETTINGS if key in old.settings and key not in new.settings
    }
    settings |= {"kind": old.kind} if old.kind != new.kind else {}
    edit = Edit.planned("Carry over earlier work", new, carrier.changes(), settings=settings)
    return Carried(edit, carrier.placed, sorted(carrier.unplaced))


def _quoted(text: str) -> str:
    line = one_line(text[: 2 * _QUOTED_CHARACTERS])
    return f"“{line[:_QUOTED_CHARACTERS]}{'…' if len(line) > _QUOTED_CHARACTERS else ''}”"


def _between(document: Document, before: int, after: int) -> str:
    first, last = max(before, 0), min(after + 1, len(document))
    return one_line(reading_of(document, first, last))


class _Carrier:
    def __init__(self, old: Document, new: Document) -> None:
        self.old, self.new, self.result = old, new, new.copy()
        self.placed = 0
        self.unplaced: list[Landmark] = []

    def changes(self) -> Iterator[Runs]:
        before = self.new.copy()
        before.cut(self.result.starts)
        for name, layer in self.result.layers.items():
            yield self.result.snapshot(name, np.flatnonzero(layer.cells != before.layer(name).cells))

    def carry_corrections(self) -> None:
        old, new, alignment = self.old, self.new, Alignment(self.old, self.new)
        corrections = corrections_in(old)
        nearest = alignment.nearest_targets(np.array([each.first for each in corrections])).tolist()
        spans: list[Span] = []
        for (first, last, *_), near in zip(corrections, nearest, strict=True):
            original, reading = one_line(old.text_of(first, last)), one_line(reading_of(old, first, last))
            ends = alignment.targets[[first, last - 1]]
            place = int(ends[0]), int(ends[1]) + 1
            if self._has_reading(alignment.targets, first, last, fold(original) == fold(reading)):
                self.placed += 1
            elif UNPAIRED not in ends and self._can_take(original, *place, spans):
                spans += [span for word in reworded(new, *place, reading) for span in word.spans]
                self.placed += 1
            else:
                what = f"the correction of {_quoted(original)} to {_quoted(reading)}"
                self.unplaced.append(Landmark(int(new.starts[near]), f"The text differs here: {what}"))
        self.result.write(Runs.from_spans(EMENDATION, spans))

    def _has_reading(self, targets: Offsets, first: int, last: int, is_spelling: bool) -> bool:
        """Whether the new text says already what the corrected old one does."""
        before = next(
            (n for n in range(first - 1, max(first - _MOST_CONTEXT, -1), -1) if targets[n] >= 0), -1
        )
        after = next((n for n in range(last, len(targets))[:_MOST_CONTEXT] if targets[n] >= 0), len(targets))
        new_before = int(targets[before]) if before >= 0 else -1
        new_after = int(targets[after]) if after < len(targets) else len(self.new)
        if max(after - before, new_after - new_before) > last - first + 2 * _MOST_CONTEXT:
            return False
        wanted, found = _between(self.old, before, after), _between(self.new, new_before, new_after)
        if wanted == found or is_spelling:
            return wanted == found
        if fold(wanted) == fold(found):
            return True
        # The neighbours themselves may be spelt differently now.
        inner = (new_before + 1, new_after - 1)
        found = _between(self.new, *inner) if inner[0] <= inner[1] else ""
        return fold(found) == fold(_between(self.old, before + 1, after - 1)) and bool(found)

    def _can_take(self, original: str, first: int, last: int, spans: list[Span]) -> bool:
        is_free = first < last and not readings(self.new, first, last)
        is_free = is_free and not (spans and spans[-1].end > self.new.starts[first])
        return is_free and fold(one_line(self.new.text_of(first, last))) == fold(original)

    def carry_labels(self) -> None:
        """Between the corrected texts, so that a word that one has inserted meets the word in the other."""
        old, new = (corrected_copy(each) if is_corrected(each) else each for each in (self.old, self.result))
        rewording = Rewording.of(self.result)
        alignment = Alignment(old, new)
        if cuts := _cuts(old, new, alignment.targets):
            self.result.cut(rewording.back(cuts))
            new = corrected_copy(self.result)
            alignment = Alignment(old, new)
        rewording = Rewording.of(self.result)
        starts = rewording.forward(self.result.starts)
        shown = np.minimum(np.searchsorted(new.ends, starts, "right"), len(new) - 1)
        donors = np.where(starts < rewording.forward(self.result.ends), alignment.donors[shown], UNPAIRED)
        places = rewording.back(new.starts[alignment.nearest_targets(np.arange(len(old)))])
        for name, layer in list(old.layers.items()):
            if name != EMENDATION and (is_decided := _decided(name, layer)).any():
                refused = self._carry_layer(name, layer, is_decided, donors)
                self._account(old, name, is_decided, alignment.targets == UNPAIRED, refused, places)

    def _carry_layer(self, name: str, old: Layer, is_decided: Flags, donors: Offsets) -> Flags:
        """Returns the old tokens whose labels have lost against the new text's own."""
        layer = self.result.layer(name)
        donors, is_guessed = _filled(donors, old)
        cells = old.cells[donors]
        numbers = np.zeros(len(old.names), np.int32)
        for number in np.unique(old.label[is_decided]).tolist():
            numbers[number] = layer.number(old.names[number])
        cells["label"], cells["runner_up"] = numbers[cells["label"]], -1
        cells["origin"][is_guessed] = Origin.BULK  # nobody has read these words
        _keep_openings(name, old, donors, cells)
        offered = (donors != UNPAIRED) & is_decided[donors]
        wins = offered & (cells["origin"] > layer.origin)
        refused = np.zeros(len(is_decided), np.bool_)
        refused[donors[offered & ~wins & (cells["label"] != layer.label)]] = True
        layer.cells[wins] = cells[wins]
        return refused

    def _account(
        self, old: Document, name: str, is_decided: Flags, is_lost: Flags, refused: Flags, places: Offsets
    ) -> None:
        layer = old.layer(name)
        for first, last in zip(*(each.tolist() for each in old.span_bounds(name)), strict=True):
            if not is_decided[first:last].any():
                continue
            is_word = old.is_word[first:last]
            lost = is_lost[first:last][is_word] if is_word.any() else is_lost[first:last]
            if not (lost.any() or refused[first:last].any()):
                self.placed += 1
                continue
            cause = (
                "Not found"
                if lost.all()
                else "Found only in part"
                if lost.any()
                else "Labelled otherwise here"
            )
            label, text = layer.name_at(first), _quoted(old.text_of(first, last))
            what = f"the entry that starts with {text}" if label == Layout.ENTRY else f"{text} ({label})"
            self.unplaced.append(Landmark(int(places[first]), f"{cause}: {what}"))


def _decided(name: str, layer: Layer) -> Flags:
    """An edition's paragraphs are its own, but its entries are worth having."""
    is_decided = layer.origin >= Origin.BULK
    if name == LAYOUT:
        is_decided &= (layer.origin != Origin.SOURCE) | layer.has([Layout.ENTRY])
    return is_decided


def _cuts(old: Document, new: Document, targets: Offsets) -> list[int]:
    """Where to cut the new text's words as the old ones are, such as mainteni|ren."""
    halves = cut_tokens(old)
    cuts = []
    for half in halves[(targets[halves] == targets[halves - 1]) & (targets[halves] != UNPAIRED)].tolist():
        first = half
        while first and targets[first - 1] == targets[half]:
            first -= 1
        letters, (start, end) = (
            len(spelling_key(old.text_of(first, half))),
            new.extent(*targets[half] + (0, 1)),
        )
        cuts += [cut for cut in range(start + 1, end) if len(spelling_key(new.text[start:cut])) == letters][
            -1:
        ]
    return cuts


def _filled(donors: Offsets, layer: Layer) -> tuple[Offsets, Flags]:
    """A few new tokens in the middle of a span go with the token before them. Also says which."""
    paired = np.flatnonzero(donors != UNPAIRED)
    before, after = paired[:-1], paired[1:]
    labels = layer.label[donors[before]]
    is_inside = (labels != 0) & (labels == layer.label[donors[after]]) & ~layer.begins[donors[after]]
    filled = donors.copy()
    for step in range(1, _MOST_NEW_TOKENS + 1):
        chosen = before[is_inside & (step < after - before) & (after - before <= _MOST_NEW_TOKENS + 1)]
        filled[chosen + step] = donors[chosen]
    return filled, filled != donors


def _keep_openings(name: str, old: Layer, donors: Offsets, cells: np.ndarray[Any, Any]) -> None:
    """A span or a passage opens once, also where its first word is now two."""
    repeats = np.append(False, donors[1:] == donors[:-1])
    cells["begins"] &= ~repeats
    if name == LAYOUT:
        cells["label"][repeats & old.has(PASSAGE_KINDS, donors)] = 0
