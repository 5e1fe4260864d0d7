"""All entries here are invented."""

import pytest

from corpus_io.scheme import Label, Scheme, bundled_scheme
from tests.models.dictionary.invented import accuracy, bare, entries, spans_of, tagged, word_labels

TESTED = entries(30)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Waldbaum, m. arbor silvestris.", [("Waldbaum", "formlem"), (",", "pc"), ("m.", "pos")]),
        ("FENÊTRE s. f. Ouverture dans un mur.", [("FENÊTRE", "formlem"), ("s. f.", "pos")]),
        ("Born, m. vide Brunnen, Quelle.", [("vide", "xr"), ("Brunnen", "ref"), ("Quelle", "ref")]),
        ("Finestrella. V. Finestra.", [("V.", "xr"), ("Finestra", "ref")]),
        ("hortus, i, m. 1) der Garten 2) das Landhaus", [("i", "infl"), ("1)", "num"), ("2)", "num")]),
        ("* *Janela*, _f._ Abertura na parede.", [("Janela", "formlem"), ("f.", "pos")]),
    ],
)
def test_the_first_screen_has_what_dictionaries_mark_alike(text, expected):
    assert set(expected) <= set(spans_of(tagged([{"text": text}])))


@pytest.mark.parametrize(
    "text",
    [
        "SEAU, il est presque vide, sans eau.",
        "SEAU, un vase, v. g. pour le puits.",
        "SEAU, un vase, fol. 3, n. 12.",
    ],
)
def test_lookalikes_are_neither_grammar_nor_references(text):
    assert not {"pos", "xr", "ref"} & set(word_labels(tagged([{"text": text}])))


def test_every_word_gets_its_language():
    assert accuracy(tagged(bare(TESTED)), TESTED, "language") > 0.8


def test_other_scripts_tell_their_languages():
    document = tagged([{"text": "љубав, die Liebe und Treue, ἀγάπη, אהבה, 愛 : љубав је стара"}])
    assert word_labels(document, "language") == ["sr", *["de"] * 4, "grc", "he", "und", "sr", "sr", "sr"]


def test_a_word_list_brings_a_new_language():
    document = tagged([{"text": "MAISON, wâskahikan, une grande maison."}], word_lists={"cr": ["Waskahikan"]})
    assert word_labels(document, "language")[1:] == ["cr", "fr", "fr", "fr"]


def test_labels_and_languages_are_those_of_the_scheme():
    scheme = bundled_scheme("paper")
    document = tagged(
        [*bare(TESTED), {"text": "Casa, ae, f. 1) luogo dove si abita."}], scheme=scheme.as_data()
    )
    for layer in ("structure", "language"):
        assert {name for _, name in spans_of(document, layer)} <= {
            label.name for label in scheme.of_layer(layer)
        }


def test_a_schemes_own_names_are_given_for_what_they_stand_for():
    names = {"Stichwort": "formlem", "Genus": "pos", "Rest": "def"}
    scheme = Scheme("own", tuple(Label("structure", name, tei=tei) for name, tei in names.items()))
    document = tagged([{"text": "Wald, m. silva."}], scheme=scheme.as_data())
    assert word_labels(document) == ["Stichwort", "Genus", "Rest"]
