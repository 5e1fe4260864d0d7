from corpus_io import corrections
from tests.guessed import guess
from tests.invented import document_of


def test_an_entry_whose_first_word_a_model_has_split_is_redone_as_one_entry():
    document = document_of("Abend veſper Acker ager", "invented.txt")
    edit = corrections.start_entry(document, 2)
    guess(document, "Ack", "de", 0.9)
    edit.apply(document)
    assert [document.text_of(*entry) for entry in document.entries()] == ["Acker ager"]
