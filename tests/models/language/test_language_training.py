"""The whole recipe, on a tiny corpus of invented languages that differ in their letters."""

import json
import lzma
import random
import tarfile

import numpy as np
import pytest

from models.language.lexicon import LANGUAGES
from models.language.model import Model
from models.language.spelling import Spellings
from models.training.language import gather
from models.training.language.corpus import GERMAN, UNLABELLED, Genre
from models.training.language.mixing import Mixer
from models.training.language.typefaces import label_prints


def words(language, count, chance):
    letters = "abefghknopqrstuwyzäöüß"[2 * language : 2 * language + 2]
    return ["".join(chance.choices(letters, k=chance.randint(5, 12))) for _ in range(count)]


def prose(language, sentences, chance):
    endings = [".\n", ", ", "! ", "? ", ": ", " — ", " \"' (). "]
    return "".join(" ".join(words(language, 4, chance)) + chance.choice(endings) for _ in range(sentences))


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    data, chance = tmp_path_factory.mktemp("data"), random.Random(0)
    for folder in ("training", "books"):
        (data / folder).mkdir()
    for language, code in enumerate(LANGUAGES):
        (data / f"training/{code}.txt.xz").write_bytes(
            lzma.compress(prose(language, 900, chance).encode(), preset=0)
        )
    record = {"text": prose(GERMAN, 150, chance), "matrix": "de"}
    (data / "training/tagged-paragraphs.jsonl.xz").write_bytes(lzma.compress(json.dumps(record).encode()))
    roman = [" ".join(words(1, 3, chance)), "XIV", "probiren"]
    body = "".join(f'{prose(GERMAN, 9, chance)}<hi rendition="#aq">{text}</hi> ' for text in roman * 9)
    (data / "book.xml").write_text(f"<TEI><text><body><p>{body}</p></body></text></TEI>", "utf-8")
    with tarfile.open(data / "books/dta-train.tar.xz", "w:xz") as archive:
        archive.add(data / "book.xml", "book.xml")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(gather, "_modern", lambda code: (np.zeros(0, np.uint32), np.zeros(0)))
        gathered = gather.gather(data, np.random.default_rng(0))
    label_prints(gathered)
    return gathered


def test_roman_type_becomes_labels(corpus):
    tokens = corpus.tokens(Genre.PRINT, GERMAN)
    labels = {
        corpus.words[corpus.types[token]]: corpus.labels[token] for token in tokens[corpus.roman[tokens]]
    }
    assert (labels.pop("XIV"), labels.pop("probiren")) == (GERMAN, UNLABELLED)
    assert set(labels.values()) == {LANGUAGES.index("la")}


def test_batches_are_seeded_and_hold_guests(corpus):
    mixer = Mixer(corpus)
    batch = mixer.batch(32, seed=3)
    assert all(map(np.array_equal, batch, mixer.batch(32, seed=3)))
    assert np.any((batch.labels != batch.matrices[:, None]) & (batch.labels != UNLABELLED))


def test_a_trained_model_runs_without_torch(corpus, tmp_path):
    torch = pytest.importorskip("torch")
    pytest.importorskip("onnx")
    from models.training.language.export import export
    from models.training.language.fit import fit
    from models.training.language.network import Tagger

    torch.manual_seed(0)
    tagger = Tagger()
    fit(tagger, Mixer(corpus), steps=30, size=12, workers=0, seed=0)
    export(tagger, corpus, tmp_path / "model.npz")
    unseen = [word for language in range(6) for word in words(language, 10, random.Random(1))]
    scores = Model(tmp_path / "model.npz").encode(Spellings.of(unseen)).scores
    assert np.mean(scores.argmax(axis=1) == np.repeat(range(6), 10)) > 0.8
