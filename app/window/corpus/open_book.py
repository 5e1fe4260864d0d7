"""The open book's part of the index, which follows the screen and not the project."""

from collections.abc import Callable
from functools import cache, partial

from app.operations.corpus.folded_text import FoldedText
from app.operations.corpus.span_table import SpanTable, Vocabulary, table_of
from app.window.editor import Editor


class OpenBook:
    """What it hands out works on a copy, and only when first called, so any thread may call it."""

    def __init__(self, editor: Editor) -> None:
        self._editor, corpus = editor, editor.session.corpus
        self.vocabulary = corpus.vocabulary if corpus else Vocabulary()
        self._table: Callable[[], SpanTable] | None = None
        self._text: Callable[[], FoldedText] | None = None
        editor.changed.connect(self._forget)

    def _forget(self) -> None:
        self._table = None

    @property
    def table(self) -> Callable[[], SpanTable]:
        if not self._table:
            document, book = self._editor.document.copy(), self._editor.session.book
            self._table = cache(partial(table_of, document, book, self.vocabulary))
        return self._table

    @property
    def text(self) -> Callable[[], FoldedText]:
        if not self._text:
            self._text = cache(partial(FoldedText.of, self._editor.document.copy()))
        return self._text
