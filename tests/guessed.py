"""Put invented predictions on a document."""

from corpus_io.runs import Runs


def guess(document, text, label, confidence, second=None, layer="language", after=0):
    start = document.text.index(text, after)
    document.write(
        Runs.from_columns(
            layer,
            [label, second or ""],
            [start],
            [start + len(text)],
            0,
            confidence=confidence,
            begins=True,
            runner_up=-1 if second is None else 1,
        )
    )
    return document
