import pytest

from corpus_io.dictionary.entry import Group
from corpus_io.dictionary.grouping import group_entry, regrouping
from corpus_io.dictionary.vocabulary import GROUPING
from corpus_io.scheme import Label, scheme_of
from tests.benchmarks import grouping as benchmark
from tests.corpus_io.dictionary.labelled import dictionary
from tests.shared_data import shared

SHORT = {"translationEquivalent": "equivalent", "related": "xr"}


def outline(node):
    """The tree without its punctuation, as `kind(child child)`."""
    if not isinstance(node, Group):
        return "" if node.is_punctuation else node.text
    return f"{SHORT.get(node.kind, node.kind)}({' '.join(filter(None, map(outline, node.children)))})"


def grouped(document):
    return outline(group_entry(document, *document.entries()[0])).removeprefix("entry(")[:-1]


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        (
            "{formlem Acqua}. {cittrans/la Aqua}, {gensg ae}, {pos f.} "
            "{cittrans/hr Voda}, {gensg de}, {pos f.}",
            "lemma(Acqua) sense(equivalent(Aqua ae f.) equivalent(Voda de f.))",
        ),
        (
            "{formlem bel}, {adjf a}, {formlem bello}, {pos adj.} {def fair}",
            "lemma(bel a) variant(bello) adj. sense(fair)",
        ),
        (
            "{formlem Sole}. {cittrans/hr Sunce}. {citex/hr Sunce sja} {bibl Anon.} {cittrans/hr Sunašce}.",
            "lemma(Sole) sense(equivalent(Sunce) example(Sunce sja Anon.) equivalent(Sunašce))",
        ),
        (
            "{formlem kuća} {cittrans/de Haus}: {citex/hr kod kuće}, "
            "{cittrans/de daheim}, {cittrans/la domi}.",
            "lemma(kuća) sense(equivalent(Haus) example(kod kuće translation(daheim) translation(domi)))",
        ),
        (
            "{formlem Ala}. {cittrans Krilo}. {hint D'esercito}. {cittrans Bok}, {hint rare}, {cittrans Rog}",
            "lemma(Ala) sense(equivalent(Krilo)) sense(D'esercito equivalent(Bok) rare equivalent(Rog))",
        ),
        (
            "{num 2} {formlem bat} {hint old} {num 1.} {num a)} {def x} {num b)} {def y} "
            "{num 2.} {def z} {etym e}",
            "2 lemma(bat) old sense(1. sense(a) x) sense(b) y)) sense(2. z) e",
        ),
        (
            "{formlem w} {num h)} {def x} {num i)} {def y} {num j)} {def z}",
            "lemma(w) sense(h) x) sense(i) y) sense(j) z)",
        ),
        (
            "{formlem mill} {num 1} {def x}. {formlem millpond} {def y}. {num 2} {def z}",
            "lemma(mill) sense(1 x) entry(lemma(millpond) sense(y)) sense(2 z)",
        ),
        ("{formlem Aqua}, {xr vide} {ref Acqua}, {ref Onda}.", "lemma(Aqua) sense(xr(vide Acqua Onda))"),
        (
            "{formlem Pane} {cittrans bijeli} {lb |} {cittrans kruh}",
            "lemma(Pane) sense(equivalent(bijeli kruh))",
        ),
        (
            "{formlem Pane} {cittrans kruh} {cittrans hljeb}",
            "lemma(Pane) sense(equivalent(kruh) equivalent(hljeb))",
        ),
    ],
)
def test_labels_are_grouped(entry, expected):
    assert grouped(dictionary(entry)) == expected


def test_a_running_head_does_not_part_a_span():
    document = dictionary("{formlem Pane} {cittrans bijeli PAN 12 kruh}")
    document.layer("layout").label[2:4] = document.layer("layout").number("excluded")
    assert grouped(document) == "lemma(Pane) sense(equivalent(bijeli kruh))"


def test_a_users_label_is_grouped_as_her_scheme_says():
    document = dictionary("{lemma Pane} {gloss kruh}")
    own = [Label("structure", "lemma", tei="formlem"), Label("structure", "gloss", tei="cittrans")]
    document.settings["scheme"] = scheme_of(dictionary("a")).including(own).as_data()
    assert grouped(document) == "lemma(Pane) sense(equivalent(kruh))"


def test_one_key_cycles_through_the_overrides_from_any_token_of_a_span():
    document = dictionary("{formlem Ala} {def wing}. {hint of armies} {def flank}")
    seen = []
    for _ in range(5):
        document.write(regrouping(document, 4))
        seen.append(grouped(document).removeprefix("lemma(Ala) "))
    assert seen == [
        "sense(wing) sense(of armies flank)",
        "sense(wing sense(of armies flank))",
        "sense(wing of armies flank)",
        "sense(wing) entry(of armies sense(flank))",
        "sense(wing) sense(of armies flank)",
    ]
    assert not len(document.spans(GROUPING))


def test_vuks_senses_and_equivalents_are_recovered():
    shared("dictionaries/tei.tar.xz"), shared("gold/vuk-1818.jsonl.xz")
    scores = benchmark.recovery(benchmark.paired_entries(), benchmark.senses_of_grouping)
    assert min(recall for _, recall, _ in scores.values()) >= 0.9
