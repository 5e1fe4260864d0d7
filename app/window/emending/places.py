"""A panel of places in the text that is built when it is first shown."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget

from app.window.features.viewing import Viewing
from app.window.main_window import MainWindow
from app.window.panels.outline import PlaceList
from corpus_io.source import Landmark


class PlacePanel:
    def __init__(self, window: MainWindow, name: str) -> None:
        self._window, self._name = window, name
        self._built: tuple[QDockWidget, PlaceList] | None = None
        self.places: Sequence[Landmark] = ()

    @property
    def is_shown(self) -> bool:
        return bool(self._built and not self._built[0].isHidden())

    @property
    def has_focus(self) -> bool:
        return bool(self._built and self._built[1] is self._window.focusWidget())

    def _widgets(self) -> tuple[QDockWidget, PlaceList]:
        if not self._built:
            rows = PlaceList(self._name)
            rows.chosen.connect(self._window.feature(Viewing).go_to)
            self._built = (
                self._window.add_panel(self._name, rows, Qt.DockWidgetArea.BottomDockWidgetArea),
                rows,
            )
        return self._built

    def fill(self, places: Sequence[Landmark]) -> None:
        dock, rows = self._widgets()
        self.places = places
        rows.show_places(places)
        dock.setWindowTitle(f"{self._name} ({len(places):,}). Enter goes to the place")

    def show(self, offset: int) -> None:
        """With the keyboard in the list, at the row nearest to an offset."""
        dock, rows = self._widgets()
        self._window.show_below(dock, 0.22)
        rows.setCurrentIndex(rows.model().index(0, 0))
        rows.follow(offset)
        rows.setFocus()

    def hide(self) -> None:
        if self._built:
            self._built[0].hide()
            self._window.focus_page()
