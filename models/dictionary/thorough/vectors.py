"""The vectors of a book's tokens: from the cache, or else encoded on all cores and put there."""

import hashlib
import time
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import torch

from corpus_io.tokens import Offsets
from models.dictionary.batch import Batch, Book
from models.dictionary.thorough import cache
from models.dictionary.thorough.encoder import Encoder, Snippet, Vectors
from models.progress import Progress

_LONGEST_SNIPPET, _TASK = 500, 400  # in tokens
_SECONDS_PER_SLICE = 1.0


def _snippets(encoder: Encoder, book: Book, entries: Iterable[Offsets]) -> list[tuple[bytes, Snippet]]:
    """A key depends on its own entry alone, so a moved boundary or a cut token spoils no other."""
    keyed = []
    for entry in entries:
        for tokens in np.array_split(entry, -(-len(entry) // _LONGEST_SNIPPET)) if len(entry) else ():
            starts, ends = book.starts[tokens], book.ends[tokens]
            snippet = Snippet(book.text[starts[0] : ends[-1]], starts - starts[0], ends - starts[0])
            text = snippet.text.encode("utf-8", "surrogatepass")
            key = hashlib.sha256(
                encoder.fingerprint + snippet.starts.tobytes() + snippet.ends.tobytes() + text
            )
            keyed.append((key.digest(), snippet))
    return keyed


def unencoded(encoder: Encoder, book: Book, entries: Offsets) -> dict[bytes, Snippet]:
    """What the cache lacks of these entries."""
    kept = (first + np.flatnonzero(book.kept[first:last]) for first, last in entries.tolist())
    snippets = dict(_snippets(encoder, book, kept))
    missing = cache.missing(list(snippets))
    return {key: snippet for key, snippet in snippets.items() if key in missing}


def count_tokens(snippets: Iterable[Snippet]) -> int:
    return sum(len(snippet.starts) for snippet in snippets)


def encode(encoder: Encoder, snippets: Mapping[bytes, Snippet]) -> Iterator[Progress]:
    """Fill the cache. What was done before a yield is kept if the caller stops there."""
    done, total = 0, count_tokens(snippets.values())
    if snippets:
        yield Progress("Encoding", done, total, is_resumable=True)
    for values in _slices(encoder, snippets):
        done += sum(map(len, values.values())) // encoder.width
        yield Progress("Encoding", done, total, is_resumable=True)


def vectors_of(encoder: Encoder, batch: Batch) -> Vectors:
    snippets = _snippets(encoder, batch.book, np.split(batch.tokens, np.flatnonzero(batch.opens)))
    values = cache.read([key for key, _ in snippets])
    wanting = {
        key: snippet
        for key, snippet in snippets
        if len(values.get(key, b"")) != len(snippet.starts) * encoder.width
    }
    for encoded in _slices(encoder, wanting):
        values |= encoded
    return np.frombuffer(bytearray().join(values[key] for key, _ in snippets), np.int8).reshape(
        -1, encoder.width
    )


def _slices(encoder: Encoder, snippets: Mapping[bytes, Snippet]) -> Iterator[dict[bytes, bytes]]:
    if not snippets:
        return
    encoder.load()
    tasks: list[list[bytes]] = []
    size = _TASK
    for key, snippet in snippets.items():
        if size >= _TASK:
            tasks.append([])
            size = 0
        tasks[-1].append(key)
        size += len(snippet.starts)
    pool = ThreadPoolExecutor(torch.get_num_threads())
    try:
        results = pool.map(lambda keys: encoder.encode([snippets[key] for key in keys]), tasks)
        values: dict[bytes, bytes] = {}
        began = time.monotonic()
        for keys, vectors in zip(tasks, results, strict=True):
            values.update(zip(keys, map(np.ndarray.tobytes, vectors), strict=True))
            if keys is tasks[-1] or time.monotonic() - began >= _SECONDS_PER_SLICE:
                cache.write(values)
                yield values
                values, began = {}, time.monotonic()
    finally:
        pool.shutdown(cancel_futures=True)
