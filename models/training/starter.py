"""Train the starter model, which labels the structure of a dictionary that nobody has corrected yet.

    python -m models.training.starter DATA

DATA holds gold/ and dictionaries/tei.tar.xz. The sources are named in resources/models/starter.md.
"""

import argparse
import tarfile
import tempfile
from collections.abc import Iterable
from pathlib import Path

from corpus_io import readers
from corpus_io.document import Document
from corpus_io.layer import STRUCTURE
from corpus_io.runs import NO_LABEL
from models.dictionary.batch import Book, spaced_out
from models.dictionary.context import Context
from models.dictionary.hashing import feature_matrix
from models.dictionary.labeller import Labeller, Sequences, train_labeller
from models.dictionary.lexicon import Lexicon
from models.dictionary.model import Model
from models.dictionary.model_file import save_model
from models.dictionary.quick_features import starter_features
from models.dictionary.starter import SHIPPED, Starter

# Vuk is not among these: its licence does not allow us to ship weights.
GOLD = {
    "littre-1873": "littre-1873.train.jsonl.xz",
    "abbott-smith-1922": "abbott-smith-1922.train.jsonl.xz",
    "larousse-1906": "larousse-1906.jsonl.xz",
}
EDITIONS = {
    "ruland-1612": "Ruland.xml",
    "zepic-1941": "1941zepic-TEI-P5.xml",
    "kluge-lutz-1898": "kluge-lutz-1898.tei.xml",
}
_TOKENS_EACH = 12_000
_SETTINGS = {"c1": 1.0, "c2": 10.0, "max_iterations": 60, "feature.possible_transitions": True}


def read_sources(data: Path) -> dict[str, Document]:
    documents = {name: readers.read(data / "gold" / file) for name, file in GOLD.items()}
    with (
        tempfile.TemporaryDirectory() as folder,
        tarfile.open(data / "dictionaries" / "tei.tar.xz") as archive,
    ):
        archive.extractall(folder, filter="data")
        return documents | {
            name: readers.read(next(Path(folder).rglob(file))) for name, file in EDITIONS.items()
        }


def examples_of(name: str, document: Document) -> Sequences:
    book = Book(document)
    batch = Context(book, spaced_out(book.entries_that_teach(), _TOKENS_EACH))
    language = Starter(book, Lexicon()).language(batch)
    labels = batch.taught(STRUCTURE)[0].astype("U20")
    # Where an edition's markup departs from the general scheme.
    if name == "zepic-1941":
        labels[labels == NO_LABEL] = "cittrans"
        labels[(labels == "pos") & batch.is_word & ~batch.has_dot] = "infl"
    if name == "ruland-1612":
        labels[labels == "note"] = "def"
    words = ~batch.is_sign
    features = feature_matrix(starter_features(batch, language.column), words)
    return Sequences(features, batch.entry[words], labels[words])


def train_starter(examples: Iterable[Sequences]) -> Labeller:
    labeller = train_labeller(list(examples), "lbfgs", _SETTINGS)
    assert labeller, "the sources have no labels"
    return labeller


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    sources = read_sources(parser.parse_args().data)
    labeller = train_starter(examples_of(name, document) for name, document in sources.items())
    save_model(Model("quick", Lexicon(), {STRUCTURE: labeller}), SHIPPED)


if __name__ == "__main__":
    main()
