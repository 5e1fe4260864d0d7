"""Typeface and italics as evidence."""

import re
from dataclasses import replace

import numpy as np

from corpus_io.document import Document
from corpus_io.runs import Runs
from corpus_io.source import Steps, Style
from corpus_io.tokens import Flags, Offsets, fold
from models.language.book import Beliefs, Book, softmax
from models.language.lexicon import LANGUAGES
from models.language.model import Model
from models.language.spelling import Shape, Spellings

# Added to the log odds. Names take roman type and italics too, so a capitalised word gains less.
_ROMAN, _ITALIC = 3.5, 2.5
_CAPITALISED_SHARE = 0.7
_BLACKLETTER = -2.0
_STEM_LETTERS = 3
# Not those of -isch and -er, which mostly follow names.
_ENDING = re.compile(r"(i?e?r|ir)?(e[nmrs]?|e?s?t(e[nmrs]?)?|e?nd(e[nmrs]?)?|ung(en)?|[ns])(?<!^er)")
_STEM_PRIORS = {"la": 0.0, "fr": 0.0, "it": -2.5, "en": -4.0}
_STEM_CONFIDENCE = 0.8  # that it is foreign at all: a printer's choice is no etymology


class Typography:
    def __init__(self, document: Document, book: Book, use_markup: bool) -> None:
        self._text, self._book = document.text, book
        self._styles = document.styles if use_markup else Steps()
        self._opening, self._closing = (self._styles.at(edge) for edge in (book.starts, book.ends - 1))
        self._roman, self._italic = (self._exceptional(style) for style in (Style.ROMAN, Style.ITALIC))

    def _exceptional(self, style: Style) -> Flags:
        """A style says nothing where most of the book has it."""
        styled = (self._opening & self._closing & int(style) > 0) & self._book.is_word
        return np.asarray(styled & (2 * styled.sum() < self._book.is_word.sum()))

    @property
    def marked(self) -> Flags:
        return self._roman | self._italic

    def weigh(self, beliefs: Beliefs) -> None:
        book, tokens = self._book, np.flatnonzero(self.marked)
        # Blackletter counts against a word only as far as this file's foreign words are in roman type.
        found = (beliefs.odds > 0) & book.is_word & (book.spellings.lengths > 2)[book.types]
        beliefs.odds[~self._roman] += _BLACKLETTER * self._roman[found].sum() / (found.sum() + 1)
        share = np.where(book.spellings.shapes[book.types[tokens]] == Shape.LOWER, 1, _CAPITALISED_SHARE)
        beliefs.odds[tokens] += share * np.where(self._roman[tokens], _ROMAN, _ITALIC)

    def with_stems(self, runs: Runs, model: Model, rejected: Offsets) -> Runs:
        """Mark the stem of each word that opens in roman type and ends in blackletter: mainteni|ren."""
        book, styles, rows = self._book, self._styles, runs.rows
        tokens = np.flatnonzero((self._opening & ~self._closing & int(Style.ROMAN) > 0) & book.is_word)
        if not len(tokens):
            return runs
        tokens = tokens[~np.isin(book.lemmas[tokens], book.lemmas[rejected])]
        blackletter = styles.offsets[styles.values & int(Style.ROMAN) == 0]
        cuts = blackletter[np.searchsorted(blackletter, book.starts[tokens])]
        text = self._text
        stems = Spellings.of([text[start:cut] for start, cut in zip(book.starts[tokens], cuts, strict=True)])
        after = [fold(text[cut:end]) for cut, end in zip(cuts, book.ends[tokens], strict=True)]
        kept = (stems.lengths >= _STEM_LETTERS) & (book.matrix_of(tokens) == "de")
        kept &= np.array([bool(_ENDING.fullmatch(ending)) for ending in after], np.bool_)
        # Names take German endings too, but never -ung.
        kept &= (stems.shapes == Shape.LOWER) | np.array(["ung" in ending for ending in after], np.bool_)
        tokens, cuts = tokens[kept], cuts[kept]
        priors = np.array([_STEM_PRIORS.get(code, -99) for code in LANGUAGES])
        chances = softmax(model.encode(stems[kept]).scores + priors)
        endings = rows[tokens]
        endings["start"], endings["label"], endings["begins"] = cuts, 0, False
        endings["confidence"], endings["runner_up"] = _STEM_CONFIDENCE, chances.argmax(axis=1) + 1
        rows["end"][tokens], rows["label"][tokens] = cuts, chances.argmax(axis=1) + 1
        rows["confidence"][tokens], rows["runner_up"][tokens] = _STEM_CONFIDENCE * chances.max(axis=1), 0
        rows["begins"][tokens] = True
        return replace(runs, rows=np.insert(rows, tokens + 1, endings))
