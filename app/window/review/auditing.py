"""Draw a random sample, lead the user through it, and say how much is still wrong."""

from collections.abc import Iterable
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget

from app.window.commands import Command
from app.window.editor import Editor
from app.window.feature import Feature
from app.window.features.labelling import Labelling
from app.window.panels.picker import Choice, Picker
from app.window.panels.plain import ask
from app.window.review.guiding import Guiding
from app.window.review.wording import findings
from corpus_io.document import Document
from corpus_io.edit import Edit
from corpus_io.errors import UserError
from models.review import audit
from models.review.audit import RESULTS_SETTING, SAMPLE_SETTING, Sample
from models.review.words import is_checked

if TYPE_CHECKING:
    from app.window.review.audit_panel import AuditPanel


def _draw(document: Document, size: int) -> Sample:
    return audit.Population(document).sample(size, np.random.default_rng())


class Auditing(Feature):
    _done = 0  # stretches before the one that is marked
    _dock: QDockWidget | None = None

    def commands(self) -> Iterable[Command]:
        command = partial(self.command, menu="Review")
        yield command(
            "audit", "Audit a random sample", run=self._toggle, checked=self._is_leading, group=True
        )
        yield command("end-audit", "End the audit early", run=self._end_early, when=self._has_sample)
        yield command("show-audits", "Show the audits", run=self._toggle_panel, checked=self._is_shown)
        yield command(
            "save-audit-chart", "Save the audits' chart…", run=self._save_chart, when=self._is_shown
        )

    def opened(self, editor: Editor) -> None:
        editor.edited.connect(self._on_edit)
        if self._has_sample():
            self.window.notices.show_notice("An audit is under way.", ("Go on &with it", self._resume))

    def closing(self) -> None:
        if self._dock:
            self._dock.hide()

    def _has_sample(self) -> bool:
        return self.has_document() and audit.open_sample(self.document) is not None

    def _is_leading(self) -> bool:
        return self.window.feature(Guiding).go_on == self._go_on

    def _toggle(self) -> None:
        if self._is_leading():
            self.window.feature(Guiding).stop()
            self.window.status.say(f"The audit is paused. {self.window.key_of('audit')} goes on with it.")
        elif self._has_sample():
            self._resume()
        else:
            self._start()

    def _start(self) -> None:
        self.window.feature(Labelling).require_labels(0, len(self.document))
        choices = [
            Choice(name, f"{size} stretches of a few lines", size) for name, size in audit.SIZES.items()
        ]
        if size := Picker(self.window, "Size of the audit", choices).choose():
            work = partial(_draw, self.document.copy(), size)
            self.window.tasks.in_thread("Drawing a sample", work, partial(self._begin, self.document))

    def _begin(self, document: Document, sample: Sample) -> None:
        if self.has_document() and document is self.document and not self._has_sample():
            self.editor.change_settings("Start an audit", **{SAMPLE_SETTING: sample})
            self._resume()

    def _resume(self) -> None:
        self._done = 0
        self.window.focus_page()
        self._go_on()

    def _go_on(self) -> None:
        if not (sample := audit.open_sample(self.document)):
            return
        self._done = audit.checked_stretches(self.document, sample, self._done)
        if self._done == len(sample.stretches):
            self._end(sample)
            return
        self._mark(sample)
        stretch = sample.stretches[self._done]
        self.editor.move_to(self.document.token_at(stretch.end - 1))  # so that its end is in view too
        self.editor.move_to(self.document.token_at(stretch.start))

    def _mark(self, sample: Sample) -> None:
        guiding, key_of = self.window.feature(Guiding), self.window.key_of
        guiding.lead(
            self._go_on,
            f"Audit, {self._done + 1} of {len(sample.stretches)}. Correct every label in the shaded text; "
            f"{key_of('confirm')} confirms and goes on. {key_of('audit')} pauses.",
        )
        guiding.mark(sample.stretches[self._done][:2])

    def _on_edit(self, edit: Edit | None) -> None:
        """Undo may reopen the last stretch, or take back the whole audit."""
        if self._is_shown() and (edit is None or RESULTS_SETTING in edit.settings_after):
            self._show_panel()
        if not self._is_leading():
            return
        if not (sample := audit.open_sample(self.document)):
            self.window.feature(Guiding).stop()
        elif self._done and not is_checked(self.document, *sample.stretches[self._done - 1][:2]):
            self._done -= 1
            self._mark(sample)

    def _end_early(self) -> None:
        if sample := audit.open_sample(self.document):
            question = (
                f"A result needs {audit.FEWEST_FOR_A_RESULT} checked stretches. End the audit without one? "
                "Your corrections are kept."
            )
            if audit.result_of(self.document, sample) or ask(self.window, question, "End it"):
                self._end(sample)

    def _end(self, sample: Sample) -> None:
        result = audit.result_of(self.document, sample)
        results = [*self.document.settings.get(RESULTS_SETTING, ()), *filter(None, [result])]
        self.editor.change_settings("End the audit", **{SAMPLE_SETTING: None, RESULTS_SETTING: results})
        if result:
            self._show_panel()
            self.window.status.say(findings(result).replace("\n", " "))

    # The panel

    @cached_property
    def panel(self) -> "AuditPanel":
        from app.window.review.audit_panel import AuditPanel

        return AuditPanel()

    def _is_shown(self) -> bool:
        return self._dock is not None and not self._dock.isHidden()

    def _show_panel(self) -> None:
        self.panel.show_results(audit.past_results(self.document), is_book=self.has_book())
        if not self._dock:
            self._dock = self.window.add_panel("Audits", self.panel, Qt.DockWidgetArea.BottomDockWidgetArea)
        self.window.show_below(self._dock, 0.33)

    def _toggle_panel(self) -> None:
        if self._dock and self._is_shown():
            self._dock.hide()
        else:
            self._show_panel()
            self.panel.wrong.setFocus()

    def _save_chart(self) -> None:
        chart = self.panel.missed if self.panel.missed.hasFocus() else self.panel.wrong
        if chart.is_empty:
            raise UserError(f"There is no audit yet. {self.window.key_of('audit')} starts one.")
        source = self.document.source.path
        if path := chart.ask_and_save(source.with_name(f"{source.stem}-audits.pdf")):
            self.window.status.say(f"Saved {path}")
