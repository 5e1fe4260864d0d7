import json
from dataclasses import replace
from itertools import groupby, product

import numpy as np
import pytest

from app.cli.main import main
from corpus_io.errors import UserError
from corpus_io.runs import Origin, Runs, Span
from models.dictionary.context import Context
from models.dictionary.evaluation import Experiments
from models.dictionary.marginals import Marginals
from models.dictionary.tagger import Book, load_model, predict, train
from tests.app.test_released_formats import FORMAT_1
from tests.models.dictionary.invented import accuracy, bare, changed, document_of, entries, jsonl
from tests.models.dictionary.thorough.tiny import build_encoder

torch = pytest.importorskip("torch")
pytest.importorskip("onnx")

from models.dictionary.thorough import head, panel, recipe, vectors  # noqa: E402

TAUGHT, TESTED = entries(40), entries(30, seed=1)


def stages(document, **options):
    """Apply the predictions, and name what came in which order."""
    names = []
    for item in predict(document, **options):
        if isinstance(item, Runs):
            document.write(item, keep_from=Origin.BULK)
        names.append("labels" if isinstance(item, Runs) else item.text)
    return [name for name, _ in groupby(names)]


def accuracy_of_heads(model, encoder):
    book = Book(document_of(TESTED))
    batch = Context(book, book.entries)
    tokens = panel.Tokens.of(batch, vectors.vectors_of(encoder, batch))
    found = recipe.saved_panel(model, encoder).votes(tokens, np.full(len(batch), "")).chained
    return (found.names == batch.taught("structure")[0]).mean()


def test_the_chain_loss_sums_over_the_paths_that_fit():
    torch.manual_seed(0)
    scores, steps = torch.randn(1, 4, 3).log_softmax(2), torch.randn(3, 3)
    weights = {
        path: (scores[0, range(4), path].sum() + steps[path[:-1], path[1:]].sum()).exp()
        for path in product(range(3), repeat=4)
    }
    fitting = sum(weight for path, weight in weights.items() if (path[0], *path[2:]) == (2, 0, 1))
    loss = head.chain_loss(scores, steps, torch.tensor([[2, -100, 0, 1]]))
    assert float(loss) == pytest.approx(-float((fitting / sum(weights.values())).log()) / 4, rel=1e-4)


def test_a_label_that_only_quick_knows_keeps_its_share():
    own, quick = (
        Marginals(("a", "b"), np.array([[27 / 28, 1 / 28]])),
        Marginals(("c", "b", "a"), np.array([[0.6, 0.2, 0.2]])),
    )
    assert panel.combined(own, quick).over(["a", "b", "c"])[0] == pytest.approx([0.36, 0.04, 0.6], abs=1e-5)


def test_a_word_that_looks_out_of_place_in_a_sure_span_keeps_its_label_and_is_doubted():
    sure = Marginals(("def", "ref"), np.array([[1, 0], [1, 0]], np.float32))
    unchained = Marginals(("def", "ref"), np.array([[1, 0], [0.2, 0.8]], np.float32))
    verdict = panel.Votes(sure, unchained).verdict(sure)
    assert verdict.names.tolist() == ["def", "def"]
    assert verdict.values[0, 0] > 0.99 and verdict.values[1, 0] < 0.7


def test_the_heads_learn_by_themselves_and_alike_each_time(encoder):
    model, again = (
        train([document_of(TAUGHT)], "thorough", [document_of(entries(120, 2))]) for _ in range(2)
    )
    assert all(np.array_equal(array, again.arrays[name]) for name, array in model.arrays.items())
    assert accuracy_of_heads(model, encoder) > 0.9


def test_a_released_model_still_labels(monkeypatch):
    monkeypatch.setenv("ANTIQUA_ENCODER", str(FORMAT_1 / "thorough" / "encoder"))
    model = load_model(FORMAT_1 / "thorough" / "dictionary.antiqua-model")
    assert accuracy_of_heads(model, recipe.current_encoder()) > 0.99


def test_quick_serves_first_and_never_again(encoder):
    document = document_of([*TAUGHT, *bare(TESTED)], recipe="thorough")
    assert stages(document) == ["labels", "Encoding", "Learning", "labels"]
    assert accuracy(document, TESTED) > 0.95
    confidence = document.layer("structure").confidence.copy()
    assert stages(document) == ["labels"]
    assert document.layer("structure").confidence == pytest.approx(confidence, abs=1e-4)
    start, end = document.extent(len(document) - 2, len(document) - 1)
    document.write(Runs.from_spans("structure", [Span(start, end, "new", Origin.CONFIRMED)]))
    assert stages(document) == ["labels", "Learning", "labels"]
    assert document.layer("structure").name_at(len(document) - 2) == "new"


def test_with_few_entries_the_book_is_only_made_ready(encoder):
    document = document_of([*TAUGHT[:2], *bare(TESTED)], recipe="thorough")
    assert stages(document) == ["labels", "Encoding"]
    assert stages(document) == ["labels"]


@pytest.mark.parametrize("label", ["de", "formlem"])
def test_languages_alone_or_headwords_alone_train_no_head(encoder, label):
    gold = changed(TAUGHT, lambda span: span if span["label"] == label else None)
    assert stages(document_of(bare(TESTED)), model=train([document_of(gold)], "thorough")) == ["labels"]


def test_train_and_tag_on_the_command_line(encoder, tmp_path):
    gold, text, new, model, out = (
        tmp_path / name for name in ("g.jsonl", "t.txt", "n.jsonl", "m", "o.jsonl")
    )
    gold.write_text(jsonl(TAUGHT))
    text.write_text("\n".join(sorted(record["text"] for record in entries(120, 2))), encoding="utf-8")
    new.write_text(jsonl(bare(TESTED)))
    assert main(["train", str(gold), "--recipe", "thorough", "--text", str(text), "-o", str(model)]) == 0
    assert main(["tag", str(new), "--model", str(model), "-o", str(out)]) == 0
    records = map(json.loads, out.read_text(encoding="utf-8").splitlines())
    assert accuracy(document_of(records), TESTED) > 0.95


def test_cross_validation_runs_the_encoder(encoder):
    document = document_of(TAUGHT)
    assert Experiments([document], folds=2).cross_validate("thorough")["structure"].accuracy.words > 0.8
    assert not vectors.unencoded(encoder, Book(document), Book(document).entries)


def test_a_model_needs_its_own_encoder_and_all_its_weights(encoder, tmp_path, monkeypatch):
    model, document = train([document_of(TAUGHT)], "thorough"), document_of(bare(TESTED))
    for damage in ({"head0/steps": np.zeros(2)}, {"mean": model.arrays["mean"] * np.nan}):
        with pytest.raises(UserError, match="damaged"):
            stages(document, model=replace(model, arrays={**model.arrays, **damage}))
    build_encoder(tmp_path, seed=1)
    monkeypatch.setenv("ANTIQUA_ENCODER", str(tmp_path))
    with pytest.raises(UserError, match="not the encoder that the model was trained with"):
        stages(document, model=model)
