import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_io.errors import UserError
from corpus_io.layer import LAYOUT, Layout
from corpus_io.markers import marker_runs
from corpus_io.runs import Origin, Runs, Span
from models.dictionary.tagger import predict, train
from tests.models.dictionary.invented import (
    accuracy,
    bare,
    changed,
    document_of,
    entries,
    entry,
    renamed,
    spans_of,
    tagged,
    word_labels,
)

GOLD, TESTED = entries(45), entries(30, seed=1)


@pytest.fixture(scope="module")
def model():
    return train([document_of(GOLD)])


@pytest.mark.parametrize("recipe", ["quick", "paper"])
def test_a_recipe_learns_both_layers_and_parts_neighbouring_translations(recipe):
    document = tagged(bare(TESTED), train([document_of(GOLD)], recipe))
    assert accuracy(document, TESTED, "language") > 0.98
    assert spans_of(document) == spans_of(document_of(TESTED))


@pytest.mark.parametrize("recipe", ["quick", "paper"])
def test_training_twice_gives_the_same_weights(recipe):
    first, second = (train([document_of(GOLD)], recipe).labellers["structure"].chain for _ in range(2))
    assert np.array_equal(first.weights, second.weights)


def test_predictions_carry_their_origin_a_confidence_and_a_runner_up(model):
    layer = tagged(bare(TESTED), model).layer("structure")
    assert (layer.origin == Origin.PREDICTED).all()
    assert ((layer.confidence > 0) & (layer.confidence <= 1)).all()
    assert (layer.runner_up != layer.label).all()
    assert (layer.runner_up > 0).mean() > 0.5


@pytest.mark.parametrize("origin", ["predicted", "bulk"])
def test_guesses_never_teach(origin):
    guessed = changed(renamed(GOLD, cittrans="guessed"), lambda span: {**span, "origin": origin})
    with pytest.raises(UserError, match=r"invented\.jsonl: has no labels"):
        train([document_of(guessed)])
    assert "guessed" not in word_labels(tagged(guessed + bare(TESTED)))[-100:]


def test_unknown_is_not_learnt_and_any_other_name_is():
    labellers = train([document_of(renamed(GOLD, cittrans="Über-setzung: 1 --> 2", citex="?"))]).labellers
    assert "Über-setzung: 1 --> 2" in labellers["structure"].labels
    assert "?" not in labellers["structure"].labels + labellers["language"].labels


@pytest.mark.parametrize("layer", ["structure", "language"])
def test_gold_may_have_one_layer(layer):
    gold = changed(GOLD, lambda span: span if span["layer"] == layer else None)
    document = tagged(bare(TESTED), train([document_of(gold)]))
    assert accuracy(document, TESTED, layer) > 0.95
    assert all(word_labels(document, "structure") + word_labels(document, "language"))


def test_words_with_no_language_span_are_in_their_records_matrix():
    gold = changed(GOLD, lambda span: None if span["label"] == "de" else span)
    model = train([document_of([{**record, "matrix": "de"} for record in gold])])
    assert accuracy(tagged(bare(TESTED), model), TESTED, "language") > 0.98


def test_gaps_in_the_gold_do_not_mislead():
    gold = changed(GOLD, lambda span: span if span["start"] % 5 else None) + GOLD[:5]
    assert accuracy(tagged(bare(TESTED), train([document_of(gold)])), TESTED) > 0.95


def test_markup_of_only_some_kinds_does_not_spread_to_the_rest():
    marked = changed(GOLD, lambda span: span if span["label"] in ("formlem", "pos", "fr") else None)
    for document in (tagged(marked), tagged(bare(GOLD), train([document_of(marked)]))):
        assert accuracy(document, GOLD) > 0.8
        assert accuracy(document, GOLD, "language") > 0.8
    corrected = changed(GOLD[:15], lambda span: {**span, "origin": "confirmed"})
    assert accuracy(tagged(corrected + marked), GOLD) > 0.95


def test_line_breaks_and_old_letters_change_nothing(model):
    def printed(text):
        return text.replace(" ", "\n").replace("chö", "-\nchö").replace("s", "ſ")

    wrapped = tagged([{"text": printed(record["text"])} for record in TESTED], model)
    plain = tagged(bare(TESTED), model)
    assert np.array_equal(wrapped.layer("structure").cells, plain.layer("structure").cells)


def test_a_running_head_inside_an_entry_is_passed_over(model):
    text = "Waldbaum, m. arbor 112 WAL le jardin."
    document = document_of([{"text": text}])
    document.write(Runs.from_spans(LAYOUT, [Span(text.index("112"), text.index(" le"), Layout.EXCLUDED)]))
    for runs in predict(document, model=model):
        document.write(runs)
    assert word_labels(document) == ["formlem", "pos", "cittrans", "", "cittrans", "cittrans"]


def test_markers_are_evidence():
    document = document_of(
        [{"text": "Wald, m. {der Forst}."}], markers=[{"meaning": "cr", "open": "{", "close": "}"}]
    )
    for runs in [*marker_runs(document)]:
        document.write(runs)
    for runs in predict(document):
        document.write(runs)
    assert word_labels(document, "language")[-2:] == ["cr", "cr"]


def test_corrections_help_from_the_first_on():
    gold, tested = (renamed(records, cittrans="equivalent") for records in (GOLD, TESTED))
    scores = [accuracy(tagged(gold[:count] + bare(tested)), tested) for count in (0, 1, 3, 10, 45)]
    assert scores == sorted(scores)
    assert scores[0] < 0.7 < 0.95 < scores[3]


def test_a_lone_correction_reaches_the_same_word_and_leaves_the_rest_alone():
    lone = entry([("Wald,", "", ""), (" m.", "gender", ""), (" silva.", "", "")])
    before, after = (tagged(records + bare(TESTED)) for records in (bare([lone]), [lone]))
    words = before.strings(before.is_word)
    expected = [
        "gender" if word == "m" else name for word, name in zip(words, word_labels(before), strict=True)
    ]
    assert word_labels(after) == expected


def test_a_model_goes_on_learning_from_the_next_volume(model):
    gold, tested = (renamed(records, citex="proverb") for records in (GOLD, TESTED))
    assert accuracy(tagged(gold[:2] + bare(tested), model), tested) >= accuracy(
        tagged(bare(tested), model), tested
    )
    assert accuracy(tagged(gold[:25] + bare(tested), model), tested) > 0.98


def test_a_word_list_tells_languages_that_look_alike():
    words = ["".join(letters) for letters in np.random.default_rng(0).choice(list("aeikmnot"), (80, 7))]
    records = [
        entry([("Wald,", "", "de"), (f" {word}", "", "xa" if i % 2 else "xb")])
        for i, word in enumerate(words)
    ]
    model = train([document_of(records[:50], word_lists={"xa": words[1::2]})])
    assert accuracy(tagged(bare(records[50:]), model), records[50:], "language") == 1


def test_the_focus_comes_first_and_every_token_comes_once(model):
    document = document_of(bare(entries(2500)))
    focus = len(document.text) // 2
    chunks = [runs.rows for runs in predict(document, focus=focus, model=model) if runs.layer == "structure"]
    assert chunks[0]["start"][0] < focus < chunks[0]["end"][-1]
    assert len(chunks[0]) < 4000
    assert max(map(len, chunks)) <= 20_000
    assert np.array_equal(np.sort(np.concatenate(chunks)["start"]), document.starts)


def test_one_huge_entry_comes_in_pieces(model):
    document = document_of([{"text": "Wald, m. silva. " * 5000}])
    assert max(map(len, predict(document, model=model))) <= 20_000


@settings(max_examples=40)
@given(
    st.lists(
        st.text("aZя1.,()- \n\u0301\u00ad", min_size=1, max_size=12).filter(str.strip), min_size=1, max_size=3
    ),
    st.lists(st.sampled_from(["", "?", "x", "pc"]), min_size=2, max_size=2),
    st.sampled_from(["quick", "paper"]),
)
def test_any_text_with_any_corrections_is_labelled_throughout(texts, labels, recipe):
    document = tagged([entry([(texts[0], *labels)]), *({"text": text} for text in texts)], recipe=recipe)
    for layer in (document.layer("structure"), document.layer("language")):
        assert layer.label.all()
        assert np.isfinite(layer.confidence).all()
