"""Work on an invented text, carried over to another version of it."""

import random

from app.operations.session import Session
from corpus_io import corrections
from corpus_io.alignment import Alignment
from corpus_io.carry_over import carry_over
from corpus_io.emendations.copies import corrected_copy
from corpus_io.emendations.readings import corrections_in
from corpus_io.runs import Origin, Runs, Span
from tests.corpus_io.dictionary.labelled import dictionary, labels
from tests.corpus_io.emendations.correcting import correct, corrected, state
from tests.invented import document_of, label, spans_of, tei


def book(text):
    document = document_of(text, "invented.txt")
    document.settings["matrix"] = "de"
    return document


def carried(old, new):
    result = carry_over(old, new)
    result.edit.apply(new)
    return [place.title for place in result.unplaced]


def test_labels_follow_misread_respelt_split_and_joined_words():
    old = book("Er ſagt ad hoe vnd dann par ha-\nzard oder a priori und mainteniren mit aquavitae.")
    for text, code in (
        ("ad hoe", "la"),
        ("par ha-\nzard", "fr"),
        ("a priori", "la"),
        ("mainteni", "fr"),
        ("aquavitae", "la"),
    ):
        label(old, text, code)
    new = book("Vorwort.\n\nEr sagt ad hoc und dann par hazard oder apriori und mainteniren mit aqua vitae.")
    before, edit = state(new), carry_over(old, new).edit
    assert carried(old, new) == []
    assert [text for text, _ in spans_of(new)] == [
        "ad hoc",
        "par hazard",
        "apriori",
        "mainteni",
        "aqua vitae",
    ]
    edit.reversed().apply(new)
    assert state(new) == before


def test_origins_are_kept_and_predictions_are_not_carried():
    old, new = book("eins zwei drei vier"), book("null eins zwei drei vier")
    origins = (Origin.PREDICTED, Origin.BULK, Origin.SOURCE, Origin.CONFIRMED)
    old.write(
        Runs.from_spans("language", [Span(5 * n, 5 * n + 4, "la", each) for n, each in enumerate(origins)])
    )
    carried(old, new)
    assert new.layer("language").origin.tolist() == [0, 0, *origins[1:]]


def test_a_word_that_is_new_in_a_span_counts_as_unread():
    old, new = label(book("mit aqua pura hier"), "aqua pura", "la"), book("mit aqua valde pura hier")
    carried(old, new)
    assert spans_of(new) == [("aqua valde pura", "la")]
    assert new.layer("language").origin[1:4].tolist() == [Origin.CONFIRMED, Origin.BULK, Origin.CONFIRMED]


def test_what_cannot_be_placed_is_listed_and_the_new_texts_decisions_stay():
    old = book("Er trank aqua und sagte ad hoc dazu nebst par hazard am Ende")
    label(label(label(old, "aqua", "la"), "ad hoc", "la"), "par hazard", "fr")
    new = label(book("Er trank Bier und sagte ad hoc dazu nebst par am Ende"), "ad hoc", "it")
    result = carry_over(old, new)
    assert result.unplaced[0].offset == new.text.index("Bier")
    assert carried(old, new) == [
        "Not found: “aqua” (la)",
        "Labelled otherwise here: “ad hoc” (la)",
        "Found only in part: “par hazard” (fr)",
    ]
    assert spans_of(new) == [("ad hoc", "it"), ("par", "fr")]


def test_corrections_are_carried_only_where_the_fault_remains():
    old = book("die aqna hier, die pnra dort, das ignls da, Wein und Brodt, Salz oder Mehl, die Nord-\nsee")
    for wrong, right in ("aqna", "aqua"), ("pnra", "pura"), ("ignls", "ignis"), ("Nord-\nsee", "Nord-see"):
        correct(old, wrong, right)
    for word in ("und", "oder"):
        correct(old, word, f"{word} etiam")
        token = old.token_at(old.text.index(word)) + 1
        corrections.label(old, "language", token, token + 1, "la").apply(old)
    new = book(
        "die aqna hier, die pura dort, das igms da, Wein und Brodt, Salz oder etiam Mehl, die Nord-\nsee"
    )
    assert carried(old, new) == ["The text differs here: the correction of “ignls” to “ignis”"]
    assert corrected(new) == corrected(old).replace("ignis", "igms")
    assert len(corrections_in(new)) == 3
    assert spans_of(corrected_copy(new)) == [("etiam", "la")] * 2


def test_a_dictionary_brings_its_entries_exclusions_and_kind():
    old = dictionary("{formlem aqna} {def Wasser}.", "{excluded 12 Kopf}\n{formlem ignis} {def Feuer}.")
    old.mark_passages([old.text.index("ignis")], ["entry"], Origin.CONFIRMED)
    new = book("aqua Wasser.\n12 Kopf\nig nis Feuer.")
    assert carried(old, new) == []
    assert new.kind == "dictionary"
    assert [new.text_of(*entry) for entry in new.entries()] == ["aqua Wasser.\n12 Kopf", "ig nis Feuer."]
    assert labels(new)[2] == ("formlem", "ig nis")
    assert new.strings(new.left_out()) == ["12", "Kopf"]


def test_a_change_of_kind_is_saved_and_undone_with_the_labels(tmp_path):
    (tmp_path / "new.txt").write_text("aqua Wasser.")
    session = Session.open(tmp_path / "new.txt")
    session.apply(carry_over(dictionary("{formlem aqna} {def Wasser}."), session.document).edit)
    assert (session.document.kind, labels(session.document)[0]) == ("dictionary", ("formlem", "aqua"))
    session.undo()
    assert (session.document.kind, labels(session.document)) == ("book", [])
    session.close()


def test_an_editions_paragraphs_are_not_carried():
    old = document_of(tei('<p>eins <foreign xml:lang="la">ad hoc</foreign></p><p>zwei</p>'))
    new = book("eins ad hoc zwei")
    carried(old, new)
    assert (len(list(new.passages())), spans_of(new)) == (1, [("ad hoc", "la")])


def test_labels_outlive_a_wrong_encoding():
    text = "Grüße: ein déjà vu für Bücher"
    old = label(book(text.encode().decode("cp1252")), "dÃ©jÃ\xa0 vu", "fr")
    new = book(text)
    carried(old, new)
    assert spans_of(new) == [("déjà vu", "fr")]


def test_another_text_altogether_gets_nothing():
    old, new = label(book("mit aqua hier"), "aqua", "la"), book("Something else")
    assert (len(carried(old, new)), spans_of(new)) == (1, [])


def test_a_long_noisy_text_with_a_new_chapter_is_aligned():
    chance = random.Random(1)
    vocabulary = ["".join(chance.choices("abcdefghiklmnoprstu", k=6)) for _ in range(300)]
    words = chance.choices(vocabulary, k=6_000)
    misread = [f"{word[:-1]}z" if chance.random() < 0.2 else word for word in words]
    chapter = chance.choices(vocabulary, k=500)
    new = book(" ".join(misread[:3_000] + chapter + misread[3_000:]))
    targets = Alignment(book(" ".join(words)), new).targets.tolist()
    assert sum(target == token + 500 * (token >= 3_000) for token, target in enumerate(targets)) > 5_990
