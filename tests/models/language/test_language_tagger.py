"""The shipped tagger, through its public interface. Every text here is invented."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_io.document import Document
from corpus_io.layer import LANGUAGE
from corpus_io.readers import read_source
from corpus_io.runs import Origin, Runs, Span
from corpus_io.source import Source
from models.language.tagger import LANGUAGES, detect_matrix, predict, word_scores

SENTENCES = {
    "de": "Der alte Schulmeister ging am Abend nach Hause und sagte zu seiner Frau",
    "la": "Senex autem magister vespere domum rediit atque uxori suae dixit",
    "fr": "Le vieux maître rentra le soir à la maison et dit à sa femme",
    "en": "The old schoolmaster went home in the evening and said to his wife",
    "it": "Il vecchio maestro tornò a casa la sera e disse alla sua moglie",
    "es": "El viejo maestro volvió a su casa por la noche y le dijo a su mujer",
    "nl": "De oude schoolmeester ging des avonds naar huis en zeide tot zijne vrouw",
    "pt": "O velho mestre voltou para casa à noite e disse então à sua mulher",
    "hr": "Stari učitelj vratio se uvečer kući te je rekao svojoj ženi",
    "sl": "Stari učitelj se je zvečer vrnil domov in je dejal svoji ženi",
    "grc": "ὁ δὲ γέρων διδάσκαλος οἴκαδε ἦλθε καὶ τῇ γυναικὶ εἶπεν",
}
GERMAN = SENTENCES["de"] + ", daß er müde sei. "
LATIN = "nemo sine periculo sapientiam quaerit"
FINNISH = (
    "Vanha opettaja käveli illalla kotiin ja sanoi vaimolleen, että hän oli hyvin väsynyt. Talossa oli "
    "kylmä, koska kukaan ei ollut muistanut lämmittää uunia. Seuraavana aamuna lapset tulivat kouluun "
    "aikaisin ja odottivat pihalla, kunnes ovi avattiin. Järven rannalla kalastajat korjasivat verkkojaan "
    "ja puhuivat tulevasta talvesta, joka näytti pitkältä ja pimeältä. "
)


def plain(text, matrix="de", **more):
    document = Document(Source(Path("book.txt"), b""), text)
    document.settings.update(matrix=matrix, **more)
    return document


def tei(body):
    xml = f'<TEI><text xml:lang="de"><body><p>{body}</p></body></text></TEI>'
    return read_source(Source(Path("book.xml"), xml.encode()))


def roman(text):
    return f'<hi rendition="#aq">{text}</hi>'


def tag(document, **options):
    for runs in predict(document, **options):
        document.write(runs, keep_from=Origin.BULK)
    return [(document.text[span.start : span.end], span.label) for span in document.spans(LANGUAGE)]


def label(document, words, code, origin=Origin.CONFIRMED):
    start = document.text.index(words)
    document.write(Runs.from_spans(LANGUAGE, [Span(start, start + len(words), code, origin)]))


def chance_foreign(document, word):
    layer, token = document.layer(LANGUAGE), document.token_at(document.text.rindex(word))
    return layer.confidence[token] if layer.label[token] else 1 - layer.confidence[token]


@pytest.mark.parametrize("matrix", LANGUAGES)
def test_each_language_is_detected_and_hosts_another(matrix):
    guest = "en" if matrix == "la" else "la"
    assert detect_matrix(plain(SENTENCES[matrix], "")) == matrix
    text = f"{SENTENCES[matrix]}: „{SENTENCES[guest]}.“ {SENTENCES[matrix]}."
    assert tag(plain(text, matrix)) == [(SENTENCES[guest], guest)]


def test_a_single_word_is_found_and_a_name_is_not():
    text = "She answered Giovanni Battista Morandi with her usual empressement, and left the room."
    assert tag(plain(text, "en")) == [("empressement", "fr")]


def test_inner_punctuation_belongs_to_a_span():
    quotation = "nemo, ut aiunt, sine periculo sapientiam quaerit"
    assert tag(plain(f"{GERMAN}({quotation}!) {GERMAN}")) == [(quotation, "la")]


def test_scripts():
    text = f"{GERMAN}Es heißt שלום oder доброе утро oder σοφία, und der Winkel φ ist klein."
    assert tag(plain(text)) == [("שלום", "he"), ("доброе утро", "und"), ("σοφία", "grc")]


@pytest.mark.parametrize("text", [FINNISH, "Старый учитель вечером пошёл домой", "1 2 3"])
def test_a_matrix_that_the_model_lacks_is_undetermined(text):
    assert detect_matrix(plain(text, "")) == "und"


@pytest.mark.parametrize(
    ("matrix", "host"),
    [("fi", FINNISH), ("und", FINNISH), ("ru", "Старый учитель пошёл домой. " * 9), ("gmh", GERMAN * 9)],
)
def test_an_unknown_matrix_is_not_foreign(matrix, host):
    assert tag(plain(f"{host}({LATIN}) {host}", matrix)) == [(LATIN, "la")]


def test_modern_greek_counts_as_greek():
    assert tag(plain("Ο δάσκαλος γύρισε στο σπίτι του το βράδυ.", "el")) == []


def test_a_sample_adds_a_language():
    guest = "kalastajat odottivat pitkään kylmällä rannalla"
    document = plain(f"{GERMAN}„{guest}“. {GERMAN}({LATIN}).", language_samples={"fi": FINNISH})
    assert tag(document) == [(guest, "fi"), (LATIN, "la")]


def test_confirmed_spans_add_a_language():
    guest = "kalastajat odottivat pitkään kylmällä rannalla"
    document = plain(f"{FINNISH}\n{GERMAN}„{guest}“. {GERMAN}")
    label(document, FINNISH, "fi")
    assert tag(document)[-1] == (guest, "fi")


def test_records_keep_their_own_matrix_and_context():
    def tagged(*records):
        lines = (json.dumps({"text": text, "matrix": matrix}) for text, matrix in records)
        document = read_source(Source(Path("a.jsonl"), "\n".join(lines).encode()))
        return tag(document), chance_foreign(document, "des")

    assert tagged((LATIN, "la"), (LATIN, "de"), ("des", "de"))[0] == [(LATIN, "la")]
    assert tagged((SENTENCES["fr"], "de"), ("des", "de"))[1] == pytest.approx(
        tagged(("des", "de"))[1], abs=1e-3
    )


def test_chunks_cover_every_token_and_open_at_the_focus():
    document = plain(f"{GERMAN * 20}{LATIN}. " * 120)
    focus = len(document.text) - 100
    chunks = list(predict(document, focus=focus))
    assert chunks[0].rows["start"][0] <= focus < chunks[0].rows["end"][-1]
    assert len(chunks) > 1 and max(map(len, chunks)) <= 20_000
    rows = np.sort(np.concatenate([chunk.rows for chunk in chunks]), order="start")
    assert np.array_equal(rows["start"], document.starts)
    assert np.array_equal(rows, np.concatenate([chunk.rows for chunk in predict(document)]))


def test_roman_type_is_evidence_only_inside_blackletter():
    def chance(body, **options):
        document = tei(body)
        tag(document, **options)
        return chance_foreign(document, "Factum")

    sentence = GERMAN + "Das {} war ihm nicht bekannt."
    unmarked = chance(sentence.format("Factum"))
    assert chance(sentence.format(roman("Factum"))) > max(unmarked, 0.5)
    assert chance(sentence.format(roman("Factum")), use_markup=False) == unmarked
    assert chance(roman(sentence.format("Factum"))) == unmarked


def test_a_hybrid_is_marked_on_its_stem_and_tagging_again_changes_nothing():
    document = tei(
        f"{GERMAN}Er wollte sich {roman('mainteni')}ren, wie die {roman('Carte')}ſianiſchen Lehrer."
    )
    assert tag(document) == [("mainteni", "fr")]
    cells = document.layer(LANGUAGE).cells.copy()
    tag(document)
    assert np.array_equal(document.layer(LANGUAGE).cells, cells)


def test_a_rejected_stem_is_not_offered_again():
    document = tei(f"{GERMAN}Er wollte sich {roman('mainteni')}ren. " * 2)
    assert len(tag(document)) == 2
    label(document, "mainteni", "")
    assert tag(document) == []


@pytest.mark.parametrize(("origin", "left"), [(Origin.CONFIRMED, 0), (Origin.BULK, 1)])
def test_only_a_persons_rejection_teaches(origin, left):
    document = plain(f"{SENTENCES['en']}. She answered him with her usual empressement. " * 2, "en")
    assert len(tag(document)) == 2
    label(document, "empressement", "", origin)
    assert len(tag(document)) == left


@pytest.mark.parametrize(
    ("origin", "code", "use_markup", "spans"),
    [
        (Origin.CONFIRMED, "it", False, 2),
        (Origin.CONFIRMED, "tr", True, 2),
        (Origin.SOURCE, "it", True, 2),
        (Origin.SOURCE, "it", False, 1),
        (Origin.CONFIRMED, "?", True, 1),
    ],
)
def test_a_missed_word_is_learnt(origin, code, use_markup, spans):
    document = plain(f"{GERMAN}Er trug den Kaftan gern. {GERMAN}Sein Kaftan war alt.")
    assert tag(document) == []
    label(document, "Kaftan", code, origin)
    assert tag(document, use_markup=use_markup) == [("Kaftan", code)] * spans


def test_a_function_word_in_a_confirmed_span_stays_at_home_elsewhere():
    document = plain("Er hatte es in petto. " + "Sie ging in das Haus und blieb in der Stube. " * 5)
    label(document, "in petto", "it")
    assert tag(document) == [("in petto", "it")]


def test_word_scores_are_log_probabilities():
    scores = word_scores(["Schulmeister", "quibusdam", "toujours", "", "a b\x1f", "x" * 500])
    assert [LANGUAGES[best] for best in scores[:3].argmax(axis=1)] == ["de", "la", "fr"]
    assert np.allclose(np.exp(scores).sum(axis=1), 1, atol=1e-4)
    assert word_scores([]).shape == (0, len(LANGUAGES))


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(st.text(max_size=5) | st.sampled_from([LATIN, GERMAN, "-\n", " שלום ", "\u0364"])).map("".join),
    st.sampled_from(["de", "grc", "he", "fi", ""]),
    st.sampled_from([{}, {"fi": FINNISH}, {"fi": ""}]),
)
@pytest.mark.filterwarnings("error")
def test_any_text_gets_a_confidence_and_a_second_choice_for_each_token(text, matrix, samples):
    document = plain(text, matrix, language_samples=samples)
    tag(document)
    layer = document.layer(LANGUAGE)
    assert np.all(layer.origin == Origin.PREDICTED)
    assert np.all((layer.confidence > 0) & (layer.confidence <= 1))
    assert np.all((layer.runner_up >= 0) & (layer.runner_up != layer.label))


def test_tagging_does_not_import_torch():
    script = "import sys, models.language.tagger as t; t.word_scores(['a']); sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
