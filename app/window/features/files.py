"""Opening and closing, the welcome screen and the samples."""

import shutil
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QFileDialog

import resources
from app.operations.corpus.shelving import NeedsPlace
from app.operations.session import Session
from app.window.commands import Command
from app.window.editor import Editor
from app.window.feature import Feature, always
from app.window.main_window import MainWindow
from app.window.panels.welcome import Welcome
from corpus_io.errors import UserError, naming_file
from corpus_io.folders import data_folder
from corpus_io.project.store import SUFFIX

SAMPLE_BOOK = "sample-book.xml"
SAMPLE_DICTIONARY = "sample-dictionary.txt"
FILE_TYPES = (
    "Books, dictionaries and projects (*.xml *.tei *.txt *.jsonl *.conll *.xz *.antiqua);;All files (*)"
)
_MOST_RECENT = 12


def sample(name: str) -> Path:
    """The user's own copy, so that her corrections to it have a place to go."""
    copy = data_folder() / "samples" / name
    with naming_file(copy, "created"):
        if not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(resources.FOLDER / "samples" / name, copy)
    return copy


class Files(Feature):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._path = Path()  # as it stands among the recent files
        buttons = {
            "open": "&Open a file…",
            "open-folder": "Open a &folder…",
            "sample-book": "Sample &book",
            "sample-dictionary": "Sample &dictionary",
        }
        self.welcome = Welcome([(title, partial(self._press, name)) for name, title in buttons.items()])
        self.welcome.chosen.connect(self.open)
        self.welcome.show_recent(self._recent())
        window.pages.addWidget(self.welcome)
        window.tasks.refused.connect(self._offer_place)
        window.paths_given.connect(lambda paths: window.attempt(lambda: self._open_all(paths)))

    def _press(self, command: str, _checked: bool = False) -> None:
        self.window.run(command)

    def commands(self) -> Iterable[Command]:
        yield self.command("open", "Open…", "File", self._choose, always)
        yield self.command("open-folder", "Open a folder of books…", "File", self._choose_folder, always)
        for number, path in enumerate(self._recent()):
            yield self.command(
                f"recent-{number}", f"Open {path.name}", "File/Recent", partial(self.open, path), always
            )
        for kind, name in (("book", SAMPLE_BOOK), ("dictionary", SAMPLE_DICTIONARY)):
            title = f"Open the sample {kind}"
            yield self.command(
                f"sample-{kind}", title, "File/Samples", partial(self._open_sample, name), always
            )
        yield self.command("close", "Close", "File", self._close)
        yield self.command("quit", "Quit", "File", QApplication.closeAllWindows, always)

    def _recent(self) -> list[Path]:
        return [Path(path) for path, _ in self.window.preferences.get("recent")]

    def _last_folder(self) -> str:
        return next(
            (str(path.parent) for path in self._recent() if path.parent != data_folder() / "samples"), ""
        )

    def _choose_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(
            self.window, "Open a folder of books", self._last_folder()
        ):
            self.open(Path(name))

    def _offer_place(self, error: UserError) -> None:
        if isinstance(error, NeedsPlace):
            suggestion = str(Path.home() / f"{error.folder.name}{SUFFIX}")
            question = "This folder is read-only. Where shall your corrections be kept?"
            if name := QFileDialog.getSaveFileName(
                self.window, question, suggestion, f"Projects (*{SUFFIX})"
            )[0]:
                self.window.notices.remove(str(error))
                self.open(error.folder, Path(name.removesuffix(SUFFIX) + SUFFIX))

    def _choose(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(self.window, "Open", self._last_folder(), FILE_TYPES)
        if names:
            self.window.open_paths([Path(name) for name in names])

    def _open_sample(self, name: str) -> None:
        self.open(sample(name))

    def _open_all(self, paths: list[Path]) -> None:
        if not paths and all(path.parent == data_folder() / "samples" for path in self._recent()):
            self._open_sample(SAMPLE_BOOK)
        for path in paths[:1]:
            self.open(path)
        for path in paths[1:]:
            other = MainWindow([type(feature) for feature in self.window.features])
            other.show()
            other.open_paths([path])

    def open(self, path: Path, place: Path | None = None) -> None:
        path = path.absolute()
        self.window.tasks.in_thread(
            f"Opening {path.name}", partial(Session.open, path, place), partial(self._show, path)
        )

    def _show(self, path: Path, session: Session) -> None:
        if not session.project:  # nothing has been edited yet, so only the preferences know the place
            session.position = dict(self.window.preferences.get("recent")).get(str(path), 0)
        self.window.show_session(session)
        if self.has_document() and self.editor.session is session:
            self._path = self._path if session.corpus else path
            self._remember()

    def opened(self, editor: Editor) -> None:
        project, corpus = editor.session.project, editor.session.corpus
        self._path = project.path if project else editor.document.source.path
        if corpus and corpus.path.parent == corpus.folder:
            self._path = corpus.folder

    def _remember(self) -> None:
        others = [each for each in self.window.preferences.get("recent") if each[0] != str(self._path)]
        self.window.preferences.set(
            "recent", [(str(self._path), self.editor.session.position), *others][:_MOST_RECENT]
        )
        self.welcome.show_recent(self._recent())

    def closing(self) -> None:
        self._remember()

    def _close(self) -> None:
        if self.window.close_document():
            self.window.focus_page()
