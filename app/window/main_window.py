"""The window: it holds one document at a time, and runs the commands of its features."""

import gc
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QByteArray, QPoint, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QDockWidget,
    QMainWindow,
    QMenu,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from app.operations.session import Session
from app.window import theme
from app.window.commands import Command, KeyMap, names_of
from app.window.editor import Editor
from app.window.feature import Feature
from app.window.menus import MENUS, fill_menu
from app.window.panels.notices import Notices
from app.window.panels.status import Status
from app.window.preferences import Preferences
from app.window.tasks import Tasks
from app.window.text.view import TextView
from corpus_io.errors import UserError

F = TypeVar("F", bound=Feature)
_FIRST_SIZE = QSize(1280, 820)
_PREFIX_KEY = "Space"  # leads to the labels for which no single key is left
_MODIFIER_KEYS = (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta)


def _free_closed_documents() -> None:
    gc.unfreeze()
    gc.collect()
    gc.freeze()


class MainWindow(QMainWindow):
    paths_given = Signal(list)
    command_chosen = Signal(str)
    command_finished = Signal()
    commands_changed = Signal()

    def __init__(self, features: Sequence[type[Feature]]) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAcceptDrops(True)
        self.setWindowTitle("Antiqua")
        self.preferences = Preferences()
        self.keys = KeyMap(self.preferences)
        self.theme = theme.named(self.preferences.get("theme"))
        self.view: TextView | None = None
        self.commands: dict[str, Command] = {}
        self._prefix = ""
        self.status = Status()
        self.setStatusBar(self.status)
        self.notices = Notices(self.attempt)
        self.tasks = Tasks(self, self.status, self.notices, self.attempt)
        self.pages = QStackedWidget()  # the first is the welcome screen
        centre = QWidget()
        self.setCentralWidget(centre)
        self.column = QVBoxLayout(centre)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(0)
        self.column.addWidget(self.notices)
        self.column.addWidget(self.pages, 1)
        self._menus = {name: self.menuBar().addMenu(f"&{name}") for name in MENUS}
        for name, menu in self._menus.items():
            menu.aboutToShow.connect(partial(self._fill_menu, menu, name))
        self.features = [feature(self) for feature in features]
        self.refresh_commands()
        self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() * 0.95))
        self.restoreGeometry(self._recalled("geometry"))
        self.restoreState(self._recalled("layout"))
        for dock in self.findChildren(QDockWidget):  # only their places and sizes are remembered
            dock.hide()

    def _remember(self, name: str, state: QByteArray) -> None:
        self.preferences.set(name, bytes(state.toBase64().data()).decode())

    def _recalled(self, name: str) -> QByteArray:
        return QByteArray.fromBase64(str(self.preferences.get(name) or "").encode())

    @staticmethod
    def all() -> list["MainWindow"]:
        return [window for window in QApplication.topLevelWidgets() if isinstance(window, MainWindow)]

    def feature(self, kind: type[F]) -> F:
        return next(feature for feature in self.features if isinstance(feature, kind))

    def add_panel(self, title: str, widget: QWidget, area: Qt.DockWidgetArea) -> QDockWidget:
        """A panel beside the text, hidden until its feature shows it."""
        dock = QDockWidget(title, self)
        dock.setObjectName(title)
        dock.setWidget(widget)
        allowed = QDockWidget.DockWidgetFeature
        dock.setFeatures(allowed.DockWidgetClosable | allowed.DockWidgetMovable)
        self.addDockWidget(area, dock)
        dock.hide()
        return dock

    def show_below(self, dock: QDockWidget, share: float = 0.42) -> None:
        """These panels are wide, so only one of them stands under the text."""
        if dock.isHidden():
            for other in self.findChildren(QDockWidget):
                if self.dockWidgetArea(other) == Qt.DockWidgetArea.BottomDockWidgetArea:
                    other.hide()
            dock.show()
            self.resizeDocks([dock], [int(self.height() * share)], Qt.Orientation.Vertical)

    def focus_page(self) -> None:
        if page := self.pages.currentWidget():
            page.setFocus()

    # The document

    def open_paths(self, paths: list[Path]) -> None:
        self.paths_given.emit(paths)

    def show_session(self, session: Session) -> None:
        if not self.close_document():
            session.close()
            return
        editor = Editor(session, self)
        self.view = TextView(editor, self.theme, self.preferences.get("text_size"))
        self.view.key_pressed.connect(self._on_key_in_text)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(self._show_context_menu)
        self.pages.setCurrentIndex(self.pages.addWidget(self.view))
        self.setWindowTitle(f"{editor.document.title[:80]} – Antiqua")
        editor.scheme_changed.connect(self.refresh_commands)
        self.refresh_commands()
        for feature in self.features:
            feature.opened(editor)
        for notice in session.notices:
            self.notices.show_notice(notice)
        self.view.setFocus()
        gc.freeze()  # a full collection would walk every element of the book, and miss a frame

    def close_document(self) -> bool:
        if not self.view:
            return True
        if not all(feature.may_close() for feature in self.features):
            return False
        self._remember("layout", self.saveState())  # now, since hidden panels lose their sizes
        for feature in self.features:
            feature.closing()
        view, self.view = self.view, None
        self.pages.removeWidget(view)
        self.pages.setCurrentIndex(0)
        view.editor.blockSignals(True)
        view.editor.session.close()
        view.editor.deleteLater()
        view.deleteLater()
        view.destroyed.connect(lambda: QTimer.singleShot(0, _free_closed_documents))
        self.notices.clear()
        self.setWindowTitle("Antiqua")
        self.refresh_commands()
        return True

    # Commands

    def refresh_commands(self) -> None:
        self.commands = {command.name: command for feature in self.features for command in feature.commands()}
        self._by_key: dict[str, list[Command]] = {}
        for command in self.commands.values():
            for key in self.keys.keys(command):
                self._by_key.setdefault(key, []).append(command)
        for name, menu in self._menus.items():
            menu.menuAction().setVisible(any(command.is_available() for command in self._in_menu(name)))
            if self.menuBar().isNativeMenuBar():  # which hides an empty menu
                self._fill_menu(menu, name)
        self.commands_changed.emit()

    def key_of(self, name: str) -> str:
        return self.keys.first_key(self.commands[name])

    def _in_menu(self, name: str) -> list[Command]:
        return [command for command in self.commands.values() if command.menu.partition("/")[0] == name]

    def _fill_menu(self, menu: QMenu, name: str) -> None:
        fill_menu(menu, self._in_menu(name), self.keys, self.run)

    def _show_context_menu(self, point: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._fill_menu(menu, "Label")
        menu.popup(self.pages.mapToGlobal(point))

    def run(self, command: Command | str) -> None:
        command = self.commands[command] if isinstance(command, str) else command
        if command.is_available():
            self.command_chosen.emit(command.name)
            self.attempt(command.run)

    def attempt(self, action: Callable[[], object]) -> None:
        """Do something for the user: a refusal is shown, and whatever it edits is saved."""
        try:
            action()
        except UserError as error:
            self.status.say(str(error))
        finally:
            self.command_finished.emit()

    def _on_key_in_text(self, event: QKeyEvent) -> None:
        if event.key() in _MODIFIER_KEYS:
            return
        prefix, self._prefix = self._prefix, ""
        names = [prefix + name for name in names_of(event)]
        if not self._run_key(names) and names[0] == _PREFIX_KEY:
            self._prefix = f"{_PREFIX_KEY}, "
        if event.key() == Qt.Key.Key_Escape:
            self.notices.dismiss()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys that a panel or a field did not want. Plain keys act only in the text."""
        held = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier)
        if event.key() == Qt.Key.Key_Escape:
            self.focus_page()
        elif held or Qt.Key.Key_F1 <= event.key() <= Qt.Key.Key_F12:
            self._run_key(names_of(event))

    def _run_key(self, names: list[str]) -> bool:
        bound = [command for name in names for command in self._by_key.get(name, ())]
        command = next((each for each in bound if each.is_available()), None)
        if command:
            self.run(command)
        elif bound:
            self.status.say(f"“{bound[0].title.rstrip('…')}” does not apply here.")
        return command is not None

    # Events

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]:
            self.open_paths(paths)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.close_document())
        if event.isAccepted():
            self._remember("geometry", self.saveGeometry())
            self.tasks.cancel_all()
            for feature in self.features:
                feature.shut_down()
            self.preferences.write_out()
