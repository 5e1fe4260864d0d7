"""Theme, zoom, and the panels that every document has: the outline and the legend."""

from collections.abc import Iterable, Iterator
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QDockWidget, QTabWidget

from app.operations import tally
from app.operations.contents import contents_of
from app.window import theme
from app.window.commands import Command
from app.window.editor import Editor
from app.window.feature import Feature, always
from app.window.features.labelling import label_command
from app.window.main_window import MainWindow
from app.window.panels.legend import Legend
from app.window.panels.outline import PlaceList
from app.window.preferences import DEFAULTS
from corpus_io.scheme import Label

_SMALLEST, _LARGEST = 12, 60
_RECOUNT_MILLISECONDS = 150


class Viewing(Feature):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.contents, self.page_list = PlaceList("Contents"), PlaceList("Pages")
        self.tabs = QTabWidget(documentMode=True)
        for places in (self.contents, self.page_list):
            self.tabs.addTab(places, places.accessibleName())
            places.chosen.connect(self.go_to)
        self.tabs.setMinimumWidth(150)
        self.legend = Legend()
        self.legend.chosen.connect(lambda label: window.run(label_command(label)))
        self.docks = {
            "outline": window.add_panel("Outline", self.tabs, Qt.DockWidgetArea.LeftDockWidgetArea),
            "legend": window.add_panel("Labels", self.legend, Qt.DockWidgetArea.RightDockWidgetArea),
        }
        window.resizeDocks(list(self.docks.values()), [190, 290], Qt.Orientation.Horizontal)
        window.commands_changed.connect(self.show_labels)
        self._counting: Iterator[tally.Tally | None] | None = None
        self._is_stale = False
        self._recount = QTimer(self, singleShot=True)
        self._recount.timeout.connect(self._count_on)
        self._listed: object = None
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self._apply_theme()

    def commands(self) -> Iterable[Command]:
        command = self.command
        yield command("outline", "Go to the outline", "Go", self._focus_outline)
        yield command("zoom-in", "Larger text", "View", partial(self._zoom, 1))
        yield command("zoom-out", "Smaller text", "View", partial(self._zoom, -1))
        yield command(
            "zoom-reset", "Normal text size", "View", partial(self._set_size, DEFAULTS["text_size"])
        )
        yield command(
            "lines",
            "Keep the printed line breaks",
            "View",
            self._toggle_lines,
            checked=lambda: self.view.keep_lines,
        )
        for name, title in (
            ("light", "Light theme"),
            ("dark", "Dark theme"),
            ("system", "The system's theme"),
        ):
            choose, is_chosen = partial(self._choose_theme, name), partial(self._has_theme, name)
            yield command(
                f"theme-{name}", title, "View", choose, always, checked=is_chosen, group=name == "light"
            )
        for name, dock in self.docks.items():
            toggle = partial(self.toggle_panel, dock)
            yield command(
                f"show-{name}",
                f"Show the {name}",
                "View",
                toggle,
                checked=dock.isVisible,
                group=name == "outline",
            )

    def toggle_panel(self, dock: QDockWidget) -> None:
        dock.setVisible(not dock.isVisible())

    # Looks

    def _has_theme(self, name: str) -> bool:
        return bool(self.window.preferences.get("theme") == name)

    def _choose_theme(self, name: str) -> None:
        self.window.preferences.set("theme", name)
        for window in MainWindow.all():
            window.feature(Viewing)._apply_theme()

    def _tell_qt(self, name: str) -> None:
        """So that the style, the title bar and the file dialogs follow."""
        schemes = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
        QGuiApplication.styleHints().setColorScheme(schemes.get(name, Qt.ColorScheme.Unknown))

    def _apply_theme(self) -> None:
        window = self.window
        self._tell_qt(window.preferences.get("theme"))
        window.theme = theme.named(window.preferences.get("theme"))
        QApplication.setPalette(theme.palette_of(window.theme))
        boxes = theme.check_box_palette(window.theme)
        QApplication.setPalette(boxes, "QCheckBox")  # type: ignore[arg-type, unused-ignore]  # the stub errs
        window.notices.set_colours(window.theme.warning, window.theme.success)
        if window.view:
            window.view.theme = window.theme
            window.view.viewport().update()

    def _zoom(self, steps: int) -> None:
        self._set_size(self.view.text_size + 2 * steps)

    def _set_size(self, size: int) -> None:
        self.view.text_size = min(max(size, _SMALLEST), _LARGEST)
        self.window.preferences.set("text_size", self.view.text_size)
        self.view.relayout()

    def _toggle_lines(self) -> None:
        self.view.keep_lines = not self.view.keep_lines
        self.view.relayout()

    # Panels

    def opened(self, editor: Editor) -> None:
        self.view.zoomed.connect(self._zoom)
        editor.changed.connect(self._on_change)
        editor.moved.connect(self._follow)
        self.page_list.show_places(editor.document.pages)
        self.tabs.setTabVisible(1, bool(editor.document.pages))
        self._list_contents()
        has_contents = bool(editor.is_dictionary or editor.document.headings)
        self.tabs.setCurrentIndex(bool(editor.document.pages) and not has_contents)
        has_places = has_contents or editor.document.pages
        self.docks["outline"].setVisible(bool(has_places) and not self.window.preferences.get("hide_outline"))
        self.docks["legend"].setVisible(not self.window.preferences.get("hide_legend"))
        self._shown_at_first = {name: not dock.isHidden() for name, dock in self.docks.items()}

    def closing(self) -> None:
        self._recount.stop()
        self._counting = self._listed = None
        for name, dock in self.docks.items():
            if dock.isHidden() == self._shown_at_first[name]:
                self.window.preferences.set(f"hide_{name}", dock.isHidden())
            dock.hide()
        self.contents.show_places(())

    def show_labels(self) -> None:
        if not self.has_document():
            return
        key_of = self.window.key_of
        self.legend.show_labels(self.editor, self._key_of_label)
        unit = "entry" if self.editor.is_dictionary else "span"
        hints = {"next-span": "next span", "confirm": f"confirm {unit}, go on", "remove": "remove label"}
        hints |= {"key-sheet": "all keys", "palette": "find a command"}
        self.legend.hints.setText("\n".join(f"{key_of(name)}:  {hint}" for name, hint in hints.items()))
        self.legend.hints.setVisible(not self.editor.is_dictionary)
        self._on_change()

    def _key_of_label(self, label: Label) -> str:
        return self.window.key_of(label_command(label))

    def _on_change(self) -> None:
        self._is_stale = True
        if not self._recount.isActive():
            self._recount.start(_RECOUNT_MILLISECONDS)

    def _count_on(self) -> None:
        if not self._counting:
            self._counting, self._is_stale = tally.count(self.document), False
        if counted := next(self._counting):
            self._counting = None
            self.legend.show_tally(self.editor, counted)
            self._list_contents()
        if self._counting or self._is_stale:
            self._recount.start(1 if self._counting else _RECOUNT_MILLISECONDS)

    def _list_contents(self) -> None:
        self.contents.viewport().update()  # a headword may have been corrected
        listed = self.document.passage_bounds if self.editor.is_dictionary else self.document.headings
        if listed is not self._listed:
            self._listed = listed
            self.contents.show_places(contents_of(self.document))
            self.tabs.setTabText(0, "Entries" if self.editor.is_dictionary else "Contents")
            self._follow()

    def _follow(self) -> None:
        for places in (self.contents, self.page_list):
            places.follow(int(self.document.starts[self.editor.token]))

    def go_to(self, offset: int) -> None:
        self.editor.move_to(self.document.token_at(offset))
        self.view.setFocus()

    def _focus_outline(self) -> None:
        """Pressed again, it goes on to the other list."""
        if self.tabs.currentWidget().hasFocus() and self.document.pages:
            self.tabs.setCurrentIndex(1 - self.tabs.currentIndex())
        self.docks["outline"].show()
        self.tabs.currentWidget().setFocus()
