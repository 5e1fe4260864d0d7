import numpy as np

from app.operations.forecasting import PIECE, Piece, forecast, in_words
from models.forecast.book import BookForecast
from models.forecast.sequence import bundled_sequence_model
from tests.invented import document_of


def test_a_forecast_starts_near_the_reader_and_goes_on_where_it_stopped():
    sentence = "Es war einmal ein armer Mann, der ging alle Tage in den Wald. "
    document = document_of(sentence * (2 * PIECE // len(sentence) + 9), "invented.txt")
    chances = np.full(len(document.text), np.nan, np.float32)
    chances[:PIECE] = 0
    pieces = [each for each in forecast(document, chances, len(chances)) if isinstance(each, Piece)]
    assert [piece.start for piece in pieces] == [2 * PIECE, PIECE]
    across = bundled_sequence_model().probabilities(document.text, 2 * PIECE - 99, 2 * PIECE + 99)
    assert np.allclose(np.append(pieces[1].chances[-99:], pieces[0].chances[:99]), across, atol=1e-4)


def test_the_advice_names_only_the_languages_worth_loading():
    advice = in_words(BookForecast(0.9, {"la": 0.8, "fr": 0.3, "en": 0.01}, 5000, []))
    assert "load OCR models for: Latin. Try on a few pages: French. This" in advice
    advice = in_words(BookForecast(0.1, {"la": 0.1}, 50, ["Too short."]))
    assert advice.startswith("Too short. This book probably hosts little or no code-switching")
    assert "Latin" not in advice
