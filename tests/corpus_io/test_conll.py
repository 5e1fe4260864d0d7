"""All posts here are invented."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_io.document import Kind
from corpus_io.errors import UserError
from corpus_io.layer import LANGUAGE, STRUCTURE
from corpus_io.readers import read_source
from corpus_io.runs import Origin, Runs, Span
from corpus_io.source import Source, SourceFormat
from corpus_io.writers.conll import write_conll
from models.switching.counts import count

LINCE = (
    "# sent_enum = 1\n@ana_b\tother\nI'm\tlang1\nso\tlang1\ncansada\tlang2\n#tbt\tother\n\n"
    "# sent_enum = 2\nMadrid\tne\n#\tother\nyes\tlang1\n:-)\tother\n"
)


def opened(content, name="posts.conll"):
    return read_source(Source(Path(name), content if isinstance(content, bytes) else content.encode()))


def spans(document, layer=LANGUAGE):
    return [(document.text[span.start : span.end], span.label) for span in document.spans(layer)]


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (LINCE, "posts.conll"),
        (LINCE, "posts.txt"),
        (LINCE.replace("\t", "  ").replace("\n", "\r\n"), "posts.conll"),
        (LINCE.encode("utf-16"), "posts.tsv"),
    ],
)
def test_tokens_are_kept_as_given(content, name):
    document = opened(content, name)
    assert document.source.format == SourceFormat.CONLL
    assert document.strings() == ["@ana_b", "I'm", "so", "cansada", "#tbt", "Madrid", "#", "yes", ":-)"]
    assert list(document.passages()) == [(0, 5), (5, 9)]
    assert document.matrix == "lang1"
    assert spans(document) == [("cansada", "lang2"), ("Madrid", "?")]
    assert count(document).languages == {"lang1": 3, "lang2": 1}


@pytest.mark.parametrize(
    "content",
    [
        "der\tde\nMann\tde\nper\tla\nse\tla\nist\tde\n",
        "# a remark\nder DEU\nMann DEU\nper LAT\nse LAT\nist DEU\n",
        "1\tder\tDET\tde\n2\tMann\tNOUN\tde\n3\tper\tADP\tla\n4\tse\tPRON\tla\n5\tist\tAUX\tde\n",
        "label\ttoken\nde\tder\nde\tMann\nla\tper\nla\tse\nde\tist\n",
        "der\tO\nMann\tO\nper\tB-la\nse\tI-la\nist\tO\n",
    ],
)
def test_the_language_column_is_found(content):
    document = opened(content)
    assert spans(document) == [("per se", "la")]
    assert sorted(count(document).languages.values()) == [2, 3]


def test_a_begin_tag_parts_neighbouring_spans():
    document = opened("so O\nist O\nes O\nergo B-la\nvale B-la\n")
    assert spans(document) == [("ergo", "la"), ("vale", "la")]


def test_a_stray_label_is_reported_and_makes_no_third_language():
    document = opened("a\tlang1\nb\toops\nc\tlang2\n\tother\nd    lang1\n")
    assert count(document).languages == {"lang1": 2, "lang2": 1}
    assert len(document) == 5
    assert '"oops"' in document.source.notices[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a\tde\nb\tde\nc\n", "line 3: the number of columns is 1 here and 2"),
        ("a.xml\t1700\nb.xml\t1800\n", "no column of language labels"),
        ("# global.columns = LEMMA LANGUAGE\na\tde\n", "no column FORM"),
        ("# global.columns = FORM LANGUAGE ORIGIN\na\tde\tguess\n", 'line 2: the origin "guess"'),
        ("# sent_enum = 1\n\n", "has no text"),
    ],
)
def test_bad_files_are_explained(content, message):
    with pytest.raises(UserError, match=f"posts.conll.*{message}"):
        opened(content)


def test_a_dictionary_export_comes_back_with_its_structure():
    document = opened("aqua Wasser Nass", "words.txt")
    document.settings["kind"] = Kind.DICTIONARY
    document.write(Runs.from_spans(LANGUAGE, [Span(0, 4, "la"), Span(5, 16, "de")]))
    document.write(Runs.from_spans(STRUCTURE, [Span(0, 4, "lemma"), Span(5, 11, "tr"), Span(12, 16, "tr")]))
    again = opened(write_conll(document))
    assert again.kind == Kind.DICTIONARY
    assert spans(again) == [("aqua", "la"), ("Wasser Nass", "de")]
    assert spans(again, STRUCTURE) == [("aqua", "lemma"), ("Wasser", "tr"), ("Nass", "tr")]


TOKENS = st.tuples(
    st.sampled_from(["und", "ſo", "𝔄", "ἀρχή", "#", ",", "1700", "=", "_", "token"]),
    st.sampled_from(["", "", "la", "ne", "grc", "?"]),
    st.sampled_from(list(Origin)[1:]),
)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.lists(TOKENS, min_size=1, max_size=5), min_size=1, max_size=3))
def test_an_export_comes_back_with_its_labels_and_origins(passages):
    text = "\n\n".join(" ".join(form for form, _, _ in passage) for passage in passages)
    document = opened(f"Also {text}".encode("utf-8-sig"), "book.txt")
    document.settings["matrix"] = "de"
    tokens = [token for passage in passages for token in passage]
    labels = [Span(*document.extent(n, n + 1), *token[1:]) for n, token in enumerate(tokens, 1)]
    document.write(Runs.from_spans(LANGUAGE, labels))
    again = opened(write_conll(document))
    assert write_conll(again) == write_conll(document)
    assert again.layer(LANGUAGE).origin.tolist() == document.layer(LANGUAGE).origin.tolist()
    assert count(again).languages == count(document).languages


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.lists(
        st.sampled_from(["a", "de", "B-la", "O", "#", "# id = ", "\t", " ", "\n", "\n", "\r", "1", "\x0c"])
    )
)
def test_any_file_opens_or_is_explained(pieces):
    try:
        document = opened("".join(pieces))
    except UserError as error:
        assert str(error).startswith("posts.conll")
    else:
        assert all(document.strings())
        assert count(document).words <= len(document)
