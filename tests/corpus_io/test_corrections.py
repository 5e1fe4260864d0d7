from corpus_io import corrections
from corpus_io.runs import Origin
from tests.invented import document_of, label, spans_of


def test_confirming_blind_work_labels_its_punctuation_and_decides_no_language():
    document = document_of("Abend, vesper", "a.txt")
    document.settings["kind"] = "dictionary"
    label(label(document, "Abend", "formlem", "structure"), "vesper", "cittrans", "structure")
    corrections.confirm_passage(document, 0, len(document)).apply(document)
    assert spans_of(document, "structure") == [("Abend", "formlem"), (",", "pc"), ("vesper", "cittrans")]
    assert set(document.layer("language").origin) == {Origin.NONE}
