"""A book's spans in a few figures."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from app.operations.corpus.span_table import LAYERS, SpanTable, Vocabulary
from corpus_io.layer import LANGUAGE
from corpus_io.runs import Origin
from models.switching.stretches import counted_as


class Summary(NamedTuple):
    spans: int
    unreviewed: int
    in_bulk: int
    from_source: int
    words: Counter[str]  # embedded, by language


def summarise(table: SpanTable, vocabulary: Vocabulary) -> Summary:
    rows = table.rows
    is_span = rows["label"] != 0
    origins = np.bincount(rows["origin"][is_span], minlength=len(Origin)).tolist()
    embedded = is_span & (rows["layer"] == LAYERS.index(LANGUAGE))
    words = Counter[str]()
    for label, total in enumerate(np.bincount(rows["label"][embedded], rows["words"][embedded]).tolist()):
        if total:
            words[counted_as(vocabulary.labels.values[label])] += int(total)
    return Summary(
        sum(origins), sum(origins[: Origin.BULK]), origins[Origin.BULK], origins[Origin.SOURCE], words
    )
