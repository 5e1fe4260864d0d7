"""The model panel: the experiments of Bago and Ljubešić on the open dictionary, and the user's pace."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from app.window.analysis.figures import Subject
from app.window.commands import Command
from app.window.main_window import MainWindow
from corpus_io.errors import UserError

if TYPE_CHECKING:
    from app.operations.pace import Pace
    from app.window.analysis.page import Page

FEWEST_ENTRIES = 10  # one for each fold
_STARTED_UNASKED_UP_TO = 300  # entries; more take many minutes
_EXPERIMENTS = {
    "cross_validate": "Cross-validation",
    "learning_curve": "Learning curve",
    "ablation": "Feature ablation",
}


class ModelPanel(Subject):
    title = "How good is the model?"

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._experiments = {name: self.job(partial(self._run, name)) for name in _EXPERIMENTS}
        self._timing = self.job(self._time)

    def commands(self) -> Iterable[Command]:
        yield self.command(
            "model-panel",
            "Model panel: accuracy and your pace",
            "Model",
            self.toggle,
            self.has_dictionary,
            checked=self.is_shown,
            group=True,
        )

    def forget(self) -> None:
        self._results: dict[str, tuple[str, dict[str, Any]]] = {}  # what each rests on, and it by layer
        self._pace: Pace | None = None
        self._entries = 0

    def _count_entries(self) -> None:
        from models.dictionary.batch import Book

        self._entries = len(Book(self.document).entries_that_teach())

    def prepare(self) -> None:
        self._count_entries()
        self._timing.start()
        first = self._experiments["cross_validate"]
        is_due = "cross_validate" not in self._results and not first.is_running
        if is_due and FEWEST_ENTRIES <= self._entries <= _STARTED_UNASKED_UP_TO:
            first.start()

    def _too_few(self) -> str:
        return (
            f"The model can be tested once {FEWEST_ENTRIES} entries are confirmed (at the last count: "
            f"{self._entries}). Correct each in the text, confirm it with {self.window.key_of('confirm')}, "
            "and then choose Run."
        )

    def _run(self, name: str) -> None:
        from app.operations.evaluating import recipe_of, run_experiment

        self._count_entries()
        self.redraw()
        if self._entries < FEWEST_ENTRIES:
            raise UserError(self._too_few())
        recipe = () if name == "ablation" else (recipe_of(self.document),)
        basis = (
            f"10-fold cross-validation of the {(*recipe, 'paper')[0]} recipe on {self._entries:,} entries."
        )

        def keep(results: dict[str, Any]) -> None:
            self._results[name] = basis, results
            self.redraw()

        arguments = (self.document.for_models().copy(), name, *recipe)
        self.window.tasks.in_process(_EXPERIMENTS[name], run_experiment, arguments, keep)

    def _time(self) -> None:
        from app.operations.pace import own_pace

        def keep(pace: "Pace") -> None:
            self._pace = pace
            self.redraw()

        session = self.editor.session
        if session.project:
            work = partial(own_pace, self.document.copy(), session.project.path, session.book, session.author)
            self.window.tasks.in_thread("Reading the history", work, keep)

    def pages(self) -> "list[Page]":
        from app.window.analysis.model_pages import experiment_pages, pace_page

        obstacle = self._too_few() if self._entries < FEWEST_ENTRIES else ""
        return [
            *experiment_pages(self._experiments, self._results, obstacle),
            pace_page(self._timing, self._pace),
        ]
