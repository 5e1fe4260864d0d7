"""A gold file as the truth that a simulated person knows."""

import json

import numpy as np

from app.operations.tagging import Request, predict
from corpus_io import readers
from corpus_io.runs import UNKNOWN
from tests.benchmarks.support import scorer
from tests.shared_data import DATA


class Gold:
    def __init__(self, name):
        self.name, self.path = name, DATA / "gold" / f"{name}.jsonl.xz"
        self.document = readers.read(self.path)

    def write_bare(self, folder):
        """The same records with no label at all."""
        records = [record | {"spans": []} for record in scorer().read(self.path)]
        path = folder / f"{self.name}.jsonl"
        path.write_text("\n".join(json.dumps(record, ensure_ascii=False) for record in records), "utf-8")
        return path

    def labels(self, layer, offsets):
        return _labels(self.document, layer, offsets)

    def wrong(self, document, layer, tokens=slice(None)):
        """Which tokens differ from a known truth."""
        truth = self.labels(layer, document.starts[tokens])
        return (truth != UNKNOWN) & (truth != _labels(document, layer, document.starts[tokens]))


def _labels(document, layer, offsets):
    tokens = np.searchsorted(document.ends, offsets, "right")
    return np.array(document.layer(layer).names)[document.layer(layer).label[tokens]]


def predictions(document):
    """What the window's worker would send after learning from the document as it stands."""
    return list(predict(document.copy(), Request()))
