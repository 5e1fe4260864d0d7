"""The list of problems: doubtful entries, unresolved references and a schema's errors."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from app.operations.exporting import Format
from app.window.commands import Command
from app.window.feature import Feature
from app.window.features.viewing import Viewing
from app.window.main_window import MainWindow
from app.window.panels.outline import PlaceList
from corpus_io.errors import UserError
from corpus_io.source import Landmark

if TYPE_CHECKING:
    from corpus_io.validation.schemas import Schema


class Checking(Feature):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.places = PlaceList("Problems")
        self.places.chosen.connect(lambda offset: window.feature(Viewing).go_to(offset))
        self.dock = window.add_panel("Problems", self.places, Qt.DockWidgetArea.BottomDockWidgetArea)
        self.problems: list[Landmark] = []

    def commands(self) -> Iterable[Command]:
        command = partial(self.command, menu="Dictionary", when=self.has_dictionary)
        yield command("check", "List doubtful entries and unresolved references", run=self._check, group=True)
        yield command("validate-lex0", "Validate the Lex-0 export", run=partial(self._validate, Format.LEX0))
        yield command("validate-p5", "Validate the P5 export", run=partial(self._validate, Format.TEI))
        yield command("next-problem", "Go to the next problem", run=self._next)

    def closing(self) -> None:
        self._list("", [])

    def _list(self, title: str, problems: list[Landmark]) -> None:
        self.problems = problems
        self.places.show_places(problems)
        self.dock.setWindowTitle(title)
        self.dock.hide()

    def _show(self, all_is_well: str, problems: list[Landmark]) -> None:
        self._list(
            f"{len(problems):,} problem(s). {self.window.key_of('next-problem')} goes to the next", problems
        )
        if problems:
            self.window.show_below(self.dock, 0.2)
        else:
            self.window.notices.show_success(all_is_well)

    def _check(self) -> None:
        from app.operations.checking import doubtful_places

        done = partial(self._show, "No entry is doubtful, and every cross-reference is resolved.")
        self.window.tasks.in_thread("Checking", partial(doubtful_places, self.document.copy()), done)

    def _next(self) -> None:
        if not self.problems or self.dock.isHidden():
            self._check()
            return
        here = min(self.editor.anchor, self.editor.caret)
        problem = next((each for each in self.problems if each.offset > here), self.problems[0])
        self.editor.move_to(self.document.token_at(problem.offset))
        self.places.follow(problem.offset)
        self.window.status.say(problem.title)

    def _validate(self, chosen: Format) -> None:
        from app.operations.checking import invalid_places
        from corpus_io.validation import schemas

        schema = schemas.LEX0 if chosen == Format.LEX0 else schemas.TEI_ALL
        folder = self.window.preferences.get("schema_folder")
        if path := (folder and schemas.find_schema(schema, Path(folder))) or schemas.find_schema(schema):
            done = partial(self._show, f"The export is valid {schema.title}.")
            self.window.tasks.in_thread(
                "Validating", partial(invalid_places, self.document.copy(), chosen, path), done
            )
            return
        download = partial(schemas.download_schema, schema)
        self.window.notices.show_notice(
            f"Validation needs the schema of {schema.title} ({schema.file_names[-1]}).",
            (
                "Do&wnload it",
                lambda: self.window.tasks.in_thread(
                    "Downloading", download, lambda _: self._validate(chosen)
                ),
            ),
            ("Ch&oose its folder…", partial(self._choose_folder, schema, chosen)),
        )

    def _choose_folder(self, schema: "Schema", chosen: Format) -> None:
        from corpus_io.validation.schemas import find_schema

        if folder := QFileDialog.getExistingDirectory(
            self.window, f"The folder that holds {schema.file_names[-1]}"
        ):
            if not find_schema(schema, Path(folder)):
                raise UserError(f"{folder} holds no file named {' or '.join(schema.file_names)}.")
            self.window.preferences.set("schema_folder", folder)
            self._validate(chosen)
