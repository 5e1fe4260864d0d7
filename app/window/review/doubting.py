"""Go to the most useful thing to check, and flip to the model's second choice."""

import copy
from collections.abc import Iterable, Iterator
from functools import partial

from PySide6.QtCore import QTimer

from app.window.commands import Command
from app.window.editor import Editor
from app.window.feature import Feature
from app.window.main_window import MainWindow
from app.window.review.guiding import Guiding
from app.window.review.wording import explanation, label_title
from corpus_io.corrections import Range, layers_of
from corpus_io.document import Document
from corpus_io.edit import Edit
from corpus_io.errors import UserError
from models.review.queue import Item, Queue, Reason
from models.review.second_choice import flip, second_choice
from models.review.words import is_checked

_SORTING = "Sorting by doubt"
_PAUSE = 1_000  # milliseconds between a change and the next sorting


def _shared(document: Document) -> Document:
    """A twin that costs nothing. Labels may change while it is read, but cutting a word leaves it whole."""
    twin = copy.copy(document)
    twin.layers = {name: copy.copy(layer) for name, layer in document.layers.items()}
    return twin


class Doubting(Feature):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self._after_pause)
        self._reset()

    def _reset(self) -> None:
        self.item: Item | None = None  # the last that she was taken to
        self._items: Iterator[Item] = iter(())
        self._visited: set[int] = set()
        self._flipped: tuple[str, Range] | None = None  # the layer and the words, if that was the last edit
        self._is_stale = True
        self._is_awaited = self._is_used = False

    def commands(self) -> Iterable[Command]:
        command = partial(self.command, menu="Review")
        yield command("next-doubt", "Go to the most useful thing to check", run=self._go_on)
        yield command("review-by-doubt", "Review by doubt", run=self._toggle, checked=self._is_leading)
        yield command("second-choice", "Flip to the model's second choice", run=self._flip)

    def opened(self, editor: Editor) -> None:
        editor.changed.connect(self._on_change)
        editor.edited.connect(self._on_edit)
        editor.moved.connect(self._stop_waiting)

    def closing(self) -> None:
        self._pause.stop()
        self._reset()

    def _on_edit(self, edit: Edit | None) -> None:
        self._flipped = None
        self.window.status.end_lasting_message()
        if edit is None:
            self._reset()

    def _stop_waiting(self) -> None:
        """She has gone somewhere herself, and a late jump would startle her."""
        self._is_awaited = False

    # The queue

    @property
    def _is_sorting(self) -> bool:
        return any(task.title == _SORTING for task in self.window.tasks.running)

    def _on_change(self) -> None:
        self._is_stale = True
        # The queue takes time and memory, so there is none until the key is first used.
        if self._is_used and not self._pause.isActive():
            self._pause.start()

    def _after_pause(self) -> None:
        self._pause.start() if self._is_sorting else self.sort()

    def sort(self) -> None:
        if self._is_stale and not self._is_sorting:
            self._is_stale = False
            work = partial(Queue, _shared(self.document))
            self.window.tasks.in_thread(_SORTING, work, partial(self._receive, self.document))

    def _receive(self, document: Document, queue: Queue) -> None:
        if self.has_document() and document is self.document:
            self._items, self._is_used = iter(queue), True
            if self._is_awaited:
                self._answer(queue)

    # Going on

    def _is_open(self, item: Item) -> bool:
        """The queue may be older than her last corrections and the model's last guesses."""
        document, start = self.document, item.focus[0]
        label = document.layer(layers_of(document)[0]).name_at(document.token_at(start))
        if item.extent[0] in self._visited or label not in (item.label, document.matrix_at(start)):
            return False
        return item.reason == Reason.SLIP or not is_checked(document, *item.extent)

    def _go_on(self) -> None:
        if not self._show_next():
            # What she passed over comes round again, but not a label that she has seen and kept.
            self._visited = {start for start in self._visited if is_checked(self.document, start, start + 1)}
            self._is_stale = self._is_awaited = True
            self.sort()

    def _answer(self, queue: Queue) -> None:
        self._is_awaited = False
        if self._show_next():
            return
        if not queue.is_complete:
            raise UserError("Nothing doubtful so far, but the model has not labelled everything yet.")
        if self._is_leading():
            self.window.feature(Guiding).stop()
        rest = "Export with {}." if self.editor.is_dictionary else "An audit ({}) shows what was missed."
        key = self.window.key_of("export" if self.editor.is_dictionary else "audit")
        raise UserError(f"Nothing is left to check. {rest.format(key)}")

    def _show_next(self) -> bool:
        if item := next(filter(self._is_open, self._items), None):
            self._show(item)
        return item is not None

    def _show(self, item: Item) -> None:
        self.item = item
        self._visited.add(item.extent[0])
        if self._is_stale and not self._pause.isActive():
            self._pause.start()
        if self._is_leading():
            self.window.feature(Guiding).mark(None if self.editor.is_dictionary else item.extent)
        self.editor.move_to(self.document.token_at(item.extent[0]))  # so that its start is in view too
        self.editor.select_characters(*item.focus)
        if item.reason in (Reason.DOUBT, Reason.MISSED):  # the model may have learnt since the sorting
            item = item._replace(
                rival=second_choice(self.document, layers_of(self.document)[0], *self.editor.selection)
            )
        reason = explanation(self.editor, item, self.window.key_of("second-choice"))
        self.window.status.say(reason, lasting=True)

    def _is_leading(self) -> bool:
        return self.window.feature(Guiding).go_on == self._go_on

    def _toggle(self) -> None:
        guiding, key_of = self.window.feature(Guiding), self.window.key_of
        was_leading = self._is_leading()
        guiding.stop()
        if not was_leading:
            unit = "the entry" if self.editor.is_dictionary else "the shaded words"
            guiding.lead(
                self._go_on,
                f"Review by doubt. Correct {unit}; {key_of('confirm')} confirms and goes on. "
                f"{key_of('next-doubt')} skips, {key_of('review-by-doubt')} ends.",
            )
            self._go_on()

    def _flip(self) -> None:
        editor, (first, last) = self.editor, self.editor.selection
        if self._flipped == (editor.layer, (first, last)):
            # A look at the second choice must not leave the first one confirmed.
            editor.session.undo()
            self.window.status.say("Flipped back.")
            return
        editor.apply(flip(self.document, editor.layer, first, last))
        self._flipped = editor.layer, (first, last)
        title = label_title(editor, editor.layer, self.document.layer(editor.layer).name_at(first))
        self.window.status.say(f"Now {title}. {self.window.key_of('second-choice')} flips it back.")
