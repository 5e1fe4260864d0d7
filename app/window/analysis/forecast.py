"""The forecasts of Liu and Smith: for the book, as shading of its text, and as a list of places."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from app.window.analysis.figures import Subject
from app.window.analysis.shading import shade
from app.window.commands import Command
from app.window.main_window import MainWindow
from app.window.text.painting import BlockPainter
from corpus_io.errors import UserError
from corpus_io.layer import LANGUAGE
from corpus_io.runs import Origin

if TYPE_CHECKING:
    from app.operations.forecasting import Piece
    from app.window.analysis.page import Page
    from models.forecast.book import BookForecast
    from models.forecast.expected import Place


class Forecast(Subject):
    title = "Forecast"

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._forecasting = self.job(self._forecast)

    def commands(self) -> Iterable[Command]:
        command, has_book = self.command, self.has_book
        yield command("forecast", "Forecast", "Model", self.toggle, has_book, checked=self.is_shown)
        yield command("next-expected", "Go to the next expected switch", "Go", self._go_on, has_book)
        yield command(
            "shade",
            "Shade the text by the forecast",
            "View",
            self._toggle_shading,
            has_book,
            checked=self._is_shading,
        )

    def forget(self) -> None:
        self._book: BookForecast | None = None
        self._places: list[Place] | None = None
        self._chances = np.zeros(0, np.float32)  # for each character; NaN until it is known
        if self.has_document() and self._is_shading():
            self.view.underlays.remove(self._paint)

    def _is_shading(self) -> bool:
        return self._paint in self.view.underlays

    def _paint(self, block: BlockPainter) -> None:
        shade(block, self._chances)

    def go_stale(self) -> None:
        """Places that the user settles leave the list by themselves, and little else changes."""

    def prepare(self) -> None:
        if self._places is None and not self._forecasting.is_running:
            self._forecasting.start()

    def _toggle_shading(self) -> None:
        if self._is_shading():
            self.view.underlays.remove(self._paint)
        else:
            self.prepare()
            self.view.underlays.append(self._paint)
            self.window.status.say("The higher a word's grey shade, the more a switch was expected there.")
        self.view.viewport().update()

    def _forecast(self) -> None:
        from app.operations.forecasting import forecast

        if not len(self._chances):
            self._chances = np.full(len(self.document.text), np.nan, np.float32)
        arguments = (self.document.for_models().copy(), self._chances, self.editor.caret)
        self.window.tasks.in_process("Forecasting", forecast, arguments, self._keep)
        self.repeat_when_labelled(self._forecasting)

    def _keep(self, result: "BookForecast | Piece | list[Place]") -> None:
        from app.operations.forecasting import Piece

        if isinstance(result, Piece):
            self._chances[result.start : result.start + len(result.chances)] = result.chances
            self.view.viewport().update()
            return
        if isinstance(result, list):
            self._places = result
        else:
            self._book = result
        self.redraw()

    def _open_places(self) -> "list[Place]":
        """Those that nobody has settled since they were found."""
        places, document = self._places or [], self.document
        tokens = np.searchsorted(document.starts, [place.start for place in places])
        is_settled = np.isin(document.layer(LANGUAGE).origin[tokens], [Origin.BULK, Origin.CONFIRMED])
        return [place for place, settled in zip(places, is_settled.tolist(), strict=True) if not settled]

    def _go_on(self) -> None:
        self.prepare()
        if self._places is None:
            raise UserError("The forecast is still being made. Try again when the status bar is clear.")
        places = sorted(self._open_places())
        if not places:
            raise UserError("No place is left where a switch was expected but none is tagged.")
        place = next((each for each in places if each.start > self.editor.caret), places[0])
        self.editor.select_characters(place.start, place.end)
        self.window.status.say(f"A switch was expected here, with a chance of {place.probability:.0%}.")

    def pages(self) -> "list[Page]":
        from app.window.analysis.forecast_pages import book_page, places_page

        places = None if self._places is None else self._open_places()
        return [
            book_page(self._forecasting, self._book),
            places_page(self._forecasting, self.document, places, self.window.key_of("forecast")),
        ]
