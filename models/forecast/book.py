"""The book forecast: from its matrix-language words alone, does a book host code-switching?"""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpus_io.document import Document
from corpus_io.errors import file_error
from corpus_io.languages import name_of
from corpus_io.runs import Origin
from corpus_io.tokens import Flags, Offsets, code_points, fold
from models.forecast.contexts import LENGTHS, hash_contexts
from models.forecast.embedded import labelled, set_apart, tokens_touching
from models.forecast.gaps import BUCKETS, SIGNS, Words, gap_signs
from models.forecast.storage import BUNDLED, load_arrays, save_arrays

FILE_NAME = "book.npz"
# A book hosts switching if one word in so many is embedded, and a language if one in so many is in it.
HOSTING, HOSTING_A_LANGUAGE = 200, 2000
_PROFILE_SIZE = 2**15
_FEWEST_WORDS = 2000
# Wide enough that no n-gram reaches from one word into the next.
_GAP = " " * (LENGTHS[-1] - 1)


class BookForecast(NamedTuple):
    hosts_switching: float
    languages: dict[str, float]  # the likeliest first
    words: int  # how many it was made from
    warnings: list[str]


def read_words(document: Document, chosen: Flags) -> tuple[Offsets, Counter[str], Words]:
    """The chosen tokens that are words, how often each folded word occurs, and their order."""
    tokens = np.flatnonzero(chosen & document.is_word & ~document.left_out())
    written = document.strings(tokens)
    folded: dict[str, int] = {}
    numbers = {word: folded.setdefault(fold(word), len(folded)) for word in dict.fromkeys(written)}
    order = np.fromiter(map(numbers.__getitem__, written), np.int32)
    counts = Counter(dict(zip(folded, np.bincount(order).tolist(), strict=True)))
    return tokens, counts, Words.of(list(folded), order)


def profile(words: Counter[str]) -> NDArray[np.float32]:
    """The square roots of the shares of hashed words and n-grams."""
    hashes = hash_contexts(code_points(_GAP + _GAP.join([*words, ""]))[None], _PROFILE_SIZE)[0, len(_GAP) :]
    weights = np.repeat(list(words.values()), [(len(word) + len(_GAP)) * hashes.shape[1] for word in words])
    return np.asarray(
        np.sqrt(np.bincount(hashes.ravel(), weights, _PROFILE_SIZE) / weights.sum()), np.float32
    )


@dataclass(frozen=True, eq=False)
class BookModel:
    """Linear in a book's profile and its signs of gaps.

    The first column is for any switching, and the others are for `languages`.
    """

    matrix: str
    languages: NDArray[np.str_]
    common_words: NDArray[np.uint32]
    gap_weights: NDArray[Any]
    weights: NDArray[Any]
    biases: NDArray[Any]

    def __post_init__(self) -> None:
        columns = len(self.languages) + 1
        shapes = (self.gap_weights.shape, self.weights.shape, self.biases.shape)
        if shapes != ((BUCKETS + 1,), (_PROFILE_SIZE + SIGNS, columns), (columns,)):
            raise ValueError("the weights do not fit together")

    def save(self, folder: Path) -> None:
        save_arrays(folder / FILE_NAME, vars(self))

    @classmethod
    def load(cls, folder: Path) -> "BookModel":
        return load_arrays(folder / FILE_NAME, cls)

    def probabilities(self, shares: NDArray[Any], words: Words) -> NDArray[Any]:
        features = np.append(shares, gap_signs(words, self.common_words, self.gap_weights))
        logits = features @ self.weights.astype(np.float32) + self.biases
        return np.asarray((1 + np.tanh(logits / 2)) / 2)


@cache
def bundled_book_model() -> BookModel:
    return BookModel.load(BUNDLED)


def forecast_book(document: Document, model: BookModel | None = None) -> BookForecast:
    """Whatever typeface, script or a label calls embedded is left unread, so tag the document first."""
    model = model or bundled_book_model()
    embedded = set_apart(document) | labelled(document, Origin.PREDICTED)
    _, counts, words = read_words(document, ~tokens_touching(document, embedded))
    if not counts:
        raise file_error(document.source.path, "has no words in its matrix language to forecast from")
    hosts, *chances = model.probabilities(profile(counts), words).tolist()
    languages = sorted(zip(model.languages.tolist(), chances, strict=True), key=lambda pair: -pair[1])
    warnings = language_warnings(document, model)
    if counts.total() < _FEWEST_WORDS:
        warnings.append(f"The forecast is meant for whole books, and this has under {_FEWEST_WORDS} words.")
    return BookForecast(hosts, dict(languages), counts.total(), warnings)


def language_warnings(document: Document, model: BookModel) -> list[str]:
    matrices, sizes = np.unique(document.matrix_at(document.starts[::50]), return_counts=True)
    matrix, learnt = str(matrices[sizes.argmax()]), str(model.matrix)
    if matrix == learnt:
        return []
    found = f"is in {name_of(matrix)}" if matrix else "does not name its language"
    return [f"The forecasts know only {name_of(learnt)} books. This one {found}, so do not rely on them."]
