"""The entries here are invented."""

import pytest

from corpus_io.dictionary.entry import Part
from corpus_io.dictionary.grouping import group_entries
from corpus_io.layer import LANGUAGE, STRUCTURE
from corpus_io.readers import read
from corpus_io.runs import Origin
from tests.corpus_io.dictionary.labelled import labels, reopened
from tests.shared_data import shared


def edition(entries):
    return reopened(f"<TEI><text><body>{entries}</body></text></TEI>".encode())


def test_lex0_markup_becomes_labels_of_the_source():
    document = edition(
        """<entry xml:lang="ita"><form type="lemma"><orth><hi>A</hi>cqua</orth>
        <form type="inflected"><orth>-e</orth></form></form>, <gramGrp><pos>s.</pos> <gen>f.</gen></gramGrp>
        <sense><lbl type="senseNum">1.</lbl> <usg>rare</usg> <def>a <q>clear</q> liquid</def>
        <cit type="translationEquivalent" xml:lang="la"><form><orth>aqua</orth></form></cit>
        <cit type="translation"><quote xml:lang="la">unda</quote></cit>
        <cit type="example"><quote>acqua viva</quote> <bibl><author>Anon.</author> 3</bibl></cit>
        <xr><lbl>v.</lbl> <ref>Onda</ref></xr></sense> <etym>from <form>aqua</form></etym></entry>"""
    )
    assert labels(document) == [
        *[("formlem", "Acqua"), ("infl", "-e"), ("pos", "s. f."), ("num", "1."), ("hint", "rare")],
        *[("def", "a clear liquid"), ("cittrans", "aqua"), ("cittrans", "unda"), ("citex", "acqua viva")],
        *[("bibl", "Anon. 3"), ("xr", "v."), ("ref", "Onda"), ("etym", "from aqua")],
    ]
    assert set(document.layer(STRUCTURE).origin) == {Origin.SOURCE}
    assert document.strings()[0] == "Acqua"
    languages = [("it", "Acqua -e"), ("la", "aqua"), ("la", "unda"), ("it", "acqua viva")]
    assert labels(document, LANGUAGE) == languages


def test_p4_and_free_entries_leave_unmarked_text_to_the_model():
    document = reopened(
        b"""<TEI.2><text><body><p>Preface</p><entryFree><hi rend="bold">mola</hi>, <itype>ae</itype> a mill
        <tr lang="deu">Muehle</tr></entryFree></body></text></TEI.2>"""
    )
    assert labels(document) == [("formlem", "mola"), ("infl", "ae"), ("cittrans", "Muehle")]
    assert document.layer(STRUCTURE).origin[document.strings().index("mill")] == Origin.NONE


def test_an_editions_senses_overrule_the_rules():
    [entry] = group_entries(
        edition(
            """<entry><orth>a</orth><sense><def>One.</def> <def>Still one.</def></sense>
            <sense><def>two</def><sense><def>two a</def></sense></sense><re><orth>b</orth></re></entry>"""
        )
    )
    texts = [[piece.text for piece in group.pieces()] for group in entry.groups(Part.SENSE, Part.ENTRY)]
    assert texts == [["One.", "Still one."], ["two", "two a"], ["two a"], ["b"]]


@pytest.mark.parametrize(
    "name", ["lex0-examples", "crosswire-namespace", "entryFree-no-TEI-root", "superEntry-guidelines-samples"]
)
def test_real_editions_have_a_headword_in_nearly_every_entry(name):
    entries = group_entries(read(shared(f"awkward/tei/{name}.xml")))
    assert sum(bool(entry.headword) for entry in entries) >= 0.8 * len(entries) > 0
