import shutil

import numpy as np
import pytest

from corpus_io.errors import UserError
from models.dictionary.batch import Batch, Book
from tests.models.dictionary.invented import document_of, entries
from tests.models.dictionary.thorough.tiny import build_encoder

torch = pytest.importorskip("torch")
pytest.importorskip("onnx")

from models.dictionary.thorough import cache, vectors  # noqa: E402
from models.dictionary.thorough.encoder import Encoder  # noqa: E402


def vectors_for(encoder, records):
    book = Book(document_of(records))
    return vectors.vectors_of(encoder, Batch(book, book.entries))


def wanting(encoder, document):
    book = Book(document)
    return vectors.unencoded(encoder, book, book.pieces())


@pytest.mark.parametrize("family", ["xlm-roberta", "bert"])
def test_vectors_are_those_of_the_original_whatever_shares_their_window(tmp_path, family):
    reference, tokenizer = build_encoder(tmp_path, family=family)
    found = vectors_for(Encoder(tmp_path), [{"text": "Ober"}, {"text": "Baum, m. aſt"}, {"text": "x"}])[1:-1]
    with torch.no_grad():
        states = reference(torch.tensor([tokenizer.encode("Baum, m. ast").ids]))[0][0, 1:-1].numpy()
    expected = np.arcsinh([part.mean(axis=0) for part in np.split(states, [4, 5, 6, 7])])
    assert np.abs(found / 32 - expected).mean() < 0.03


def test_every_token_of_awkward_entries_has_a_vector(encoder):
    records = [{"text": text} for text in ("x" * 5000, "Wort, " * 900, "\u00ad", "\x00 😀 שָׁלוֹם", "Ab-\nend")]
    assert vectors_for(encoder, records).shape == (len(document_of(records)), encoder.width)


def test_an_edit_spoils_only_the_entries_that_it_touches(encoder):
    records = entries(30)
    list(vectors.encode(encoder, wanting(encoder, document_of(records))))
    joined = {"text": f"{records[3]['text']} {records[4]['text']}"}
    document = document_of([*records[:3], joined, *records[5:]])
    document.cut([2])
    assert [snippet.text for snippet in wanting(encoder, document).values()] == [
        records[0]["text"],
        joined["text"],
    ]


def test_abandoned_encoding_resumes(encoder, monkeypatch):
    monkeypatch.setattr(vectors, "_SECONDS_PER_SLICE", 0)
    document = document_of(entries(200))
    steps = vectors.encode(encoder, wanting(encoder, document))
    _, stopped = next(steps), next(steps)
    steps.close()
    *_, last = vectors.encode(encoder, wanting(encoder, document))
    assert 0 < last.done == last.total == stopped.total - stopped.done < stopped.total
    assert not wanting(encoder, document)


def test_another_encoder_does_not_share_the_cache(encoder, tmp_path):
    build_encoder(tmp_path, seed=1)
    assert (vectors_for(encoder, entries(3)) != vectors_for(Encoder(tmp_path), entries(3))).mean() > 0.5


def test_a_full_cache_forgets_the_oldest(monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 200_000)
    for number in range(50):
        cache.write({bytes([number]): bytes(20_000)})
    assert cache.missing([bytes([0]), bytes([49])]) == {bytes([0])}
    assert cache.cache_file().stat().st_size < 300_000


def test_a_damaged_cache_is_made_again(encoder):
    before = vectors_for(encoder, entries(5))
    cache.cache_file().write_bytes(b"rubbish" * 1000)
    assert (vectors_for(encoder, entries(5)) == before).all()


@pytest.mark.parametrize("name", ["model.safetensors", "tokenizer.json"])
def test_a_truncated_encoder_is_named(encoder_files, tmp_path, name):
    folder = shutil.copytree(encoder_files, tmp_path / "half")
    (folder / name).write_bytes((folder / name).read_bytes()[:3000])
    with pytest.raises(UserError, match="half: holds a damaged encoder"):
        vectors_for(Encoder(folder), entries(1))
