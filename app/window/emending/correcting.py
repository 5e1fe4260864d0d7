"""Change, delete and insert words, and keep a real hyphen."""

from collections.abc import Iterable
from functools import partial

from app.window.commands import Command
from app.window.editor import Editor
from app.window.emending.marks import paint_marks
from app.window.feature import Feature
from corpus_io.edit import Edit
from corpus_io.emendations import edits
from corpus_io.emendations.readings import Correction, corrections_in, reading_of, widened
from corpus_io.errors import UserError
from corpus_io.writers.table import one_line

_QUOTED_CHARACTERS = 60


def quoted(text: str) -> str:
    line = " ".join(text.split())
    return f"“{line[:_QUOTED_CHARACTERS]}{'…' if len(line) > _QUOTED_CHARACTERS else ''}”"


def described(text: str, correction: Correction) -> str:
    original = quoted(text[correction.start : correction.end])
    reading = one_line(correction.text)
    return f"{quoted(reading)}, corrected from {original}" if reading else f"{original}, deleted"


class Correcting(Feature):
    def commands(self) -> Iterable[Command]:
        command = partial(self.command, menu="Edit/Text")
        yield command("correct-text", "Correct the text…", run=self._correct)
        yield command("insert-text", "Insert text after the selection…", run=partial(self._insert, False))
        yield command(
            "insert-text-before", "Insert text before the selection…", run=partial(self._insert, True)
        )
        yield command("keep-hyphen", "Keep the hyphen at the line end", run=self._keep_hyphen)
        yield command("restore-text", "Restore the source's reading", run=self._restore)

    def opened(self, editor: Editor) -> None:
        self.view.underlays.append(paint_marks)

    def _ask(self, title: str, explanation: str, wording: str, accept: str) -> str | None:
        from app.window.emending.wording_dialog import WordingDialog

        return WordingDialog(self.window, title, explanation, wording, accept).ask()

    def _tokens(self, extent: tuple[int, int]) -> tuple[int, int]:
        """Asked again after a dialog, since the model may have cut tokens meanwhile."""
        return self.document.token_range(*extent)

    def _correct(self) -> None:
        document = self.document
        first, last = edits.editable(document, *self.editor.selection)
        extent, now = document.extent(first, last), one_line(reading_of(document, first, last))
        explanation = f"The source reads {quoted(document.text_of(first, last))}. An empty field deletes it."
        typed = self._ask("Correct the text", explanation, now, "Correct")
        if typed is not None and one_line(typed) != now:
            self._apply(edits.correct(self.document, *self._tokens(extent), typed), extent)

    def _insert(self, before: bool) -> None:
        first, last = self.editor.selection
        token = first if before else last - 1
        extent, word = self.document.extent(token, token + 1), reading_of(self.document, token, token + 1)
        explanation = f"{'Before' if before else 'After'} {quoted(one_line(word))}, insert:"
        if not (typed := one_line(self._ask("Insert text", explanation, "", "Insert") or "")):
            return
        token = self._tokens(extent)[0]
        edit = edits.insert(self.document, token, typed, before=before)
        self._apply(edit, self._new_words(edit) or extent)

    def _new_words(self, edit: Edit) -> tuple[int, int] | None:
        """Where an edit puts words that are not there yet. Selecting them lets a label's key follow."""
        if not edit.extent:
            return None
        tokens = range(*self._tokens(edit.extent))
        present = {one_line(reading_of(self.document, token, token + 1)) for token in tokens}
        new = [span for span in edit.after[0] if one_line(span.label[1:]) not in present]
        return (new[0].start, new[-1].end) if new else None

    def _keep_hyphen(self) -> None:
        selection = self.editor.selection
        self._apply(edits.keep_hyphen(self.document, *selection), self.document.extent(*selection))

    def _restore(self) -> None:
        tokens = widened(self.document, *self.editor.selection)
        if not (found := corrections_in(self.document, *tokens)):
            raise UserError("Nothing has been corrected here.")
        self._apply(edits.restore(self.document, [each[:2] for each in found]), self.document.extent(*tokens))

    def _apply(self, edit: Edit, extent: tuple[int, int]) -> None:
        if edit.after:
            self.editor.apply(edit)
        self.editor.select_characters(*extent)
