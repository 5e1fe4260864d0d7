"""Read the training data into a `Corpus`."""

import lzma
import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpus_io.errors import naming_file
from corpus_io.layer import LANGUAGE
from corpus_io.readers import read, read_source
from corpus_io.source import Source, Style
from corpus_io.tokens import tokenise
from models.language.lexicon import LANGUAGES, MODERN
from models.language.spelling import Spellings
from models.language.stream import Stream
from models.training.language.corpus import FOLDS, FOREIGN, GERMAN, UNLABELLED, Corpus, Counts, Genre, Section

_PIECES = 4 * FOLDS  # of each monolingual file; few enough for most books to stay in one
_BLOCK = 192  # tokens of a print that are kept or dropped together
_BLOCKS_A_BOOK = 150
_ROMAN_PREFERENCE = 4.0
_MODERN_WORDS = 25e6  # the size of corpus whose words the modern lists are cut to


class _Part(NamedTuple):
    genre: Genre
    matrix: int
    stream: Stream
    labels: NDArray[Any]
    roman: NDArray[np.bool_]


def gather(data: Path, random: np.random.Generator) -> Corpus:
    """Prints come labelled German in blackletter and `FOREIGN` in roman type."""
    numbers: dict[str, int] = {}
    columns, sections, first = [], [], 0
    with naming_file(data, "read"):
        for parts in (_monolingual(data), _tagged(data), _prints(data, random)):
            for number, (genre, matrix, stream, labels, roman) in enumerate(parts):
                used, places = np.unique(stream.types, return_inverse=True)
                types = [numbers.setdefault(stream.words[word], len(numbers)) for word in used.tolist()]
                columns.append(
                    (np.array(types, np.int32)[places], stream.gaps, labels.astype(np.uint8), roman)
                )
                sections.append(Section(first, first + len(places), genre, matrix, number % FOLDS))
                first += len(places)
    all_types, gaps, labels, roman = map(np.concatenate, zip(*columns, strict=True))
    return Corpus(list(numbers), all_types, gaps, labels, roman, sections, [*map(_modern, MODERN)])


def _part(genre: Genre, matrix: int, stream: Stream, labels: NDArray[Any], tokens: NDArray[Any]) -> _Part:
    kept = Stream(stream.words, stream.types[tokens], stream.gaps[tokens])
    return _Part(genre, matrix, kept, labels[tokens], np.zeros(len(tokens), np.bool_))


def _monolingual(data: Path) -> Iterator[_Part]:
    for language, code in enumerate(LANGUAGES):
        text = lzma.decompress((data / f"training/{code}.txt.xz").read_bytes()).decode()
        stream = Stream.of(text, *tokenise(text)[:2])
        labels = np.full(len(stream.types), language)
        for tokens in np.array_split(np.arange(len(labels)), _PIECES):
            yield _part(Genre.MONOLINGUAL, language, stream, labels, tokens)


def _tagged(data: Path) -> Iterator[_Part]:
    document = read(data / "training/tagged-paragraphs.jsonl.xz")
    stream, layer = Stream.of(document.text, document.starts, document.ends), document.layer(LANGUAGE)
    numbers = np.array([LANGUAGES.index(name) if name in LANGUAGES else UNLABELLED for name in layer.names])
    matrices = document.matrix_at(document.starts)
    for code in np.unique(matrices).tolist():
        numbers[0] = LANGUAGES.index(code)
        for tokens in np.array_split(np.flatnonzero(matrices == code), FOLDS):
            yield _part(Genre.TAGGED, LANGUAGES.index(code), stream, numbers[layer.label], tokens)


def _prints(data: Path, random: np.random.Generator) -> Iterator[_Part]:
    with tarfile.open(data / "books/dta-train.tar.xz", "r|xz") as archive:
        for member in archive:
            if not (content := member.name.endswith(".xml") and archive.extractfile(member)):
                continue
            book = read_source(Source(Path(member.name), content.read()))
            opens, closes = (book.styles.at(edge) & Style.ROMAN > 0 for edge in (book.starts, book.ends - 1))
            roman = opens & closes
            tokens = _blocks(roman & book.is_word & (book.ends - book.starts > 2), random)
            stream = Stream.of(book.text, book.starts, book.ends)
            part = _part(Genre.PRINT, GERMAN, stream, np.where(roman, FOREIGN, GERMAN), tokens)
            yield part._replace(roman=roman[tokens])


def _blocks(roman: NDArray[np.bool_], random: np.random.Generator) -> NDArray[np.int64]:
    """A sample of a book's tokens that favours roman type. No book outweighs the others."""
    blocks = np.arange(len(roman) // _BLOCK * _BLOCK).reshape(-1, _BLOCK)
    weights = np.where(roman[blocks].any(axis=1), _ROMAN_PREFERENCE, 1)
    chosen = random.choice(len(blocks), min(len(blocks), _BLOCKS_A_BOOK), False, weights / weights.sum())
    return np.ravel(blocks[np.sort(chosen)])


def _modern(code: str) -> Counts:
    import wordfreq  # type: ignore[import-not-found,unused-ignore]

    listed = wordfreq.get_frequency_dict("sh" if code == "hr" else code)
    counts = {word: share * _MODERN_WORDS for word, share in listed.items() if word.isalpha()}
    counts = {word: count for word, count in counts.items() if count >= 1}
    keys, places = np.unique(Spellings.of(list(counts)).keys(), return_inverse=True)
    return keys, np.bincount(places, list(counts.values()))
