"""A reading text, its tokens and their labels."""

import copy
import re
from collections.abc import Iterator
from enum import StrEnum
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from corpus_io.layer import LANGUAGE, LAYOUT, PASSAGE_KINDS, Layer, Layout
from corpus_io.runs import CELL, NO_LABEL, Origin, Runs, spread
from corpus_io.source import Landmark, PrintedLine, Source, Steps
from corpus_io.tokens import Flags, Offsets, tokenise

_CLINGING = re.compile(r"[\s\u0300-\u036f\u0591-\u05bd\u1dc0-\u1dff]*")
_CELL_COLUMNS = CELL.names or ()


def _inserted(column: NDArray[Any], places: NDArray[Any], values: NDArray[Any]) -> NDArray[Any]:
    """As `np.insert` at sorted places, but by copying blocks, which is quick enough to do between frames."""
    size = column.itemsize
    old, new = column.view(np.uint8), np.ascontiguousarray(values, column.dtype).view(np.uint8)
    edges = [0, *(places * size).tolist()]
    parts = [
        part
        for number, (start, end) in enumerate(pairwise(edges))
        for part in (old[start:end], new[number * size : (number + 1) * size])
    ]
    return np.concatenate([*parts, old[edges[-1] :]]).view(column.dtype)


class Kind(StrEnum):
    BOOK = "book"
    DICTIONARY = "dictionary"


class Document:
    """The text never changes. Tokens are only ever cut, or joined where they were cut.

    Ranges of tokens are half-open and called `first, last`; ranges of characters are `start, end`.
    """

    def __init__(self, source: Source, text: str) -> None:
        self.source = source
        self.text = text
        self.starts, self.ends, self.is_word = tokenise(text)
        self.layers: dict[str, Layer] = {}
        # Choices that an edit can change, as JSON values.
        self.settings: dict[str, Any] = {}
        self.metadata: dict[str, str] = {}  # title, author, year
        self.styles = Steps()  # `Style` flags
        # Where the file's parts name their own matrix language; elsewhere empty.
        self.part_matrices = Steps(values=np.array([""]))
        self.pages: list[Landmark] = []
        self.printed_lines: list[PrintedLine] = []
        self.headings: list[Landmark] = []

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def kind(self) -> Kind:
        return Kind(self.settings.get("kind") or Kind.BOOK)

    @property
    def matrix(self) -> str:
        """The main language; empty until it is read, detected or chosen."""
        return str(self.settings.get("chosen_matrix") or self.settings.get("matrix") or "")

    @property
    def matrix_is_chosen(self) -> bool:
        """The user's choice holds for every part, whatever the file says."""
        return bool(self.settings.get("chosen_matrix"))

    @property
    def title(self) -> str:
        return self.metadata.get("title") or self.source.path.stem

    def matrix_at(self, offsets: ArrayLike) -> NDArray[np.str_]:
        own = self.part_matrices.at(offsets)
        return np.where((own == "") | self.matrix_is_chosen, self.matrix, own)

    def layer(self, name: str) -> Layer:
        if name not in self.layers:
            self.layers[name] = Layer(len(self))
        return self.layers[name]

    def copy(self) -> "Document":
        """A document whose labels and settings can change without changing this one's."""
        twin = copy.copy(self)
        twin.layers, twin.settings = copy.deepcopy(self.layers), dict(self.settings)
        return twin

    def for_models(self) -> "Document":
        """This document without its source's bytes and markup: cheap to send to another process."""
        light = copy.copy(self)
        light.source = Source(self.source.path, b"", self.source.format, records=self.source.records)
        return light

    # Tokens

    def token_at(self, offset: int) -> int:
        """The token that holds an offset, or else the next, or else the last."""
        return min(int(self.ends.searchsorted(offset, "right")), len(self) - 1)

    def token_range(self, start: int, end: int) -> tuple[int, int]:
        """The tokens that start in a range of characters."""
        first, last = self.starts.searchsorted((start, end)).tolist()
        return first, last

    def extent(self, first: int, last: int) -> tuple[int, int]:
        return int(self.starts[first]), int(self.ends[last - 1])

    def text_of(self, first: int, last: int) -> str:
        return self.text[slice(*self.extent(first, last))]

    def strings(self, tokens: slice | NDArray[Any] = slice(None)) -> list[str]:
        bounds = zip(self.starts[tokens].tolist(), self.ends[tokens].tolist(), strict=True)
        return [self.text[start:end] for start, end in bounds]

    def cuts_inside_tokens(self, offsets: ArrayLike) -> Offsets:
        """Those that would split a token. None parts a mark from its letter, or leaves a token of space."""
        cuts = self._inside_tokens(np.asarray(offsets, np.int64))
        moved = [match.end() for cut in cuts.tolist() if (match := _CLINGING.match(self.text, cut))]
        return np.unique(self._inside_tokens(np.array(moved, np.int64)))

    def _inside_tokens(self, offsets: Offsets) -> Offsets:
        holders = np.searchsorted(self.starts, offsets) - 1
        return offsets[(holders >= 0) & (offsets < self.ends[holders])] if len(self) else offsets[:0]

    def cut(self, offsets: ArrayLike) -> None:
        """Split tokens at these offsets. Both halves keep the labels."""
        cuts = self.cuts_inside_tokens(offsets)
        if not len(cuts):
            return
        places = np.searchsorted(self.starts, cuts)
        self.starts = _inserted(self.starts, places, cuts)
        self.ends = _inserted(self.ends, places - 1, cuts)
        self.is_word = _inserted(self.is_word, places, self.is_word[places - 1])
        for name, layer in self.layers.items():
            halves = layer.cells[places - 1]
            halves["begins"] = False
            if name == LAYOUT:
                halves["label"][layer.has(PASSAGE_KINDS, places - 1)] = 0
            layer.cells = _inserted(layer.cells, places, halves)
        self._forget_passages()

    def join(self, cuts: Offsets) -> None:
        """Take back `cut`."""
        halves = np.searchsorted(self.starts, cuts[np.isin(cuts, self.starts)]) if len(cuts) else cuts
        if not len(halves):
            return
        self.starts, self.is_word = np.delete(self.starts, halves), np.delete(self.is_word, halves)
        self.ends = np.delete(self.ends, halves - 1)
        for layer in self.layers.values():
            layer.cells = np.delete(layer.cells, halves)
        self._forget_passages()

    # Passages

    @cached_property
    def passage_bounds(self) -> Offsets:
        """The first token of each passage, and then the number of tokens."""
        opens = self.layer(LAYOUT).has(PASSAGE_KINDS)
        opens[:1] = True
        return np.append(np.flatnonzero(opens), len(self))

    def _forget_passages(self) -> None:
        self.__dict__.pop("passage_bounds", None)

    def passages(self) -> Iterator[tuple[int, int]]:
        return pairwise(self.passage_bounds.tolist())

    def passage_extents(self) -> list[tuple[int, int]]:
        bounds = self.passage_bounds
        return list(zip(self.starts[bounds[:-1]].tolist(), self.ends[bounds[1:] - 1].tolist(), strict=True))

    def passage_at(self, token: int) -> tuple[int, int]:
        after = int(self.passage_bounds.searchsorted(token, "right"))
        return int(self.passage_bounds[after - 1]), int(self.passage_bounds[after])

    def entries(self) -> list[tuple[int, int]]:
        """The passages that are dictionary entries. They may hold tokens that are `left_out`."""
        is_entry = self.layer(LAYOUT).has([Layout.ENTRY], self.passage_bounds[:-1])
        return [passage for passage, chosen in zip(self.passages(), is_entry, strict=True) if chosen]

    def left_out(self, tokens: slice = slice(None)) -> Flags:
        return self.layer(LAYOUT).has([Layout.EXCLUDED, Layout.MARKER], tokens)

    # Labels

    def write(self, runs: Runs, keep_from: Origin | None = None) -> None:
        """Put labels on tokens, cutting those that a run ends in.

        Tokens of origin `keep_from` or higher stay as they are. Models pass `Origin.BULK`.
        """
        rows, layer = runs.rows, self.layer(runs.layer)
        edges = np.concatenate([rows["start"], rows["end"]])
        if keep_from is not None:
            edges = self.cuts_inside_tokens(edges)
            edges = edges[layer.origin[np.searchsorted(self.starts, edges) - 1] < keep_from]
        self.cut(edges)
        firsts = np.searchsorted(self.starts, rows["start"])
        tokens, owners = spread(firsts, np.searchsorted(self.starts, rows["end"]))
        if keep_from is not None:
            free = layer.origin[tokens] < keep_from
            tokens, owners = tokens[free], owners[free]
        numbers = np.array([*map(layer.number, runs.names), -1])
        layer.label[tokens] = numbers[rows["label"]][owners]
        layer.runner_up[tokens] = numbers[rows["runner_up"]][owners]
        layer.begins[tokens] = rows["begins"][owners] & (tokens == firsts[owners])
        layer.origin[tokens] = rows["origin"][owners]
        layer.confidence[tokens] = rows["confidence"][owners]
        if runs.layer == LAYOUT:
            self._forget_passages()

    def snapshot(self, layer_name: str, tokens: Offsets) -> Runs:
        """The exact state of these sorted tokens: writing it restores them."""
        layer = self.layer(layer_name)
        cells = layer.cells[tokens]
        opens = cells["begins"].copy()
        opens[:1] = True
        opens[1:] |= np.diff(tokens) != 1
        for column in ("label", "runner_up", "origin", "confidence"):
            opens[1:] |= cells[column][1:] != cells[column][:-1]
        columns = {column: cells[column][opens] for column in _CELL_COLUMNS}
        used = np.setdiff1d(np.union1d(columns["label"], columns["runner_up"]), [-1])
        columns["label"] = np.searchsorted(used, columns["label"])
        columns["runner_up"] = np.where(
            columns["runner_up"] < 0, -1, np.searchsorted(used, columns["runner_up"])
        )
        start, end = self.starts[tokens[opens]], self.ends[tokens[np.roll(opens, -1)]]
        return Runs.from_columns(layer_name, [layer.names[number] for number in used], start, end, **columns)

    def span_bounds(
        self, layer_name: str, first: int = 0, last: int | None = None
    ) -> tuple[Offsets, Offsets]:
        """The token ranges of the spans in a range. A span has one label and stays in its passage.

        A book's words in the matrix language are no span, whatever their label.
        """
        last = len(self) if last is None else last
        layer = self.layer(layer_name)
        label = layer.label[first:last]
        opens = layer.begins[first:last].copy()
        opens[:1] = True
        opens[1:] |= label[1:] != label[:-1]
        bounds = self.passage_bounds
        opens[bounds[slice(*np.searchsorted(bounds, (first, last)))] - first] = True
        edges = np.append(np.flatnonzero(opens) + first, last)
        labelled = label[opens] != layer.number(NO_LABEL)
        firsts, lasts = edges[:-1][labelled], edges[1:][labelled]
        if layer_name == LANGUAGE and self.kind == Kind.BOOK:
            embedded = np.array(layer.names)[layer.label[firsts]] != self.matrix_at(self.starts[firsts])
            return firsts[embedded], lasts[embedded]
        return firsts, lasts

    def spans(self, layer_name: str, first: int = 0, last: int | None = None) -> Runs:
        """One row a span, with the origin and confidence of its weakest token."""
        layer = self.layer(layer_name)
        firsts, lasts = self.span_bounds(layer_name, first, last)
        tokens, _ = spread(firsts, lasts)
        openings = np.searchsorted(tokens, firsts)
        return Runs.from_columns(
            layer_name,
            layer.names,
            self.starts[firsts],
            self.ends[lasts - 1],
            layer.label[firsts],
            origin=np.minimum.reduceat(layer.origin[tokens], openings),
            confidence=np.minimum.reduceat(layer.confidence[tokens], openings),
            begins=True,
            runner_up=layer.runner_up[firsts],
        )

    def mark_passages(self, offsets: ArrayLike, kinds: list[Layout], origin: Origin = Origin.SOURCE) -> None:
        """Open a passage at the first token at or after each offset. For readers."""
        tokens = np.searchsorted(self.starts, offsets)
        present = tokens < len(self)
        layer = self.layer(LAYOUT)
        layer.label[tokens[present]] = np.array([layer.number(kind) for kind in kinds], np.int32)[present]
        layer.begins[tokens[present]] = True
        layer.origin[tokens[present]] = origin
        layer.confidence[tokens[present]] = 1.0
        self._forget_passages()
