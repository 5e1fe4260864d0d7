"""Export a whole corpus from the window."""

from collections.abc import Iterable
from functools import partial

from app.operations.batch import SPAN_TABLE
from app.operations.corpus.changing import tables_of
from app.operations.corpus.exporting import Exported, export_corpus
from app.window.commands import Command
from app.window.corpus.library import Library
from app.window.corpus.stream import Stream
from app.window.corpus.wording import counted
from app.window.feature import Feature
from app.window.main_window import MainWindow
from corpus_io.errors import UserError
from models.progress import Progress

_MOST_NAMED = 2


class CorpusExport(Feature):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.stream = Stream(self)
        self.stream.result.connect(self._on_result)
        self.stream.ended.connect(self._on_end)

    def commands(self) -> Iterable[Command]:
        has_corpus = self.window.feature(Library).has_corpus
        yield self.command(
            "export-corpus", "Export the corpus…", "Corpus", self._export, has_corpus, group=True
        )

    def shut_down(self) -> None:
        self.stream.stop(wait=True)

    def _export(self) -> None:
        from app.window.corpus.export_dialog import CorpusExportDialog

        session = self.editor.session
        if self.stream.is_running:
            raise UserError("An export is running. Wait for it, or cancel it.")
        if not (corpus := session.corpus):
            return
        session.save()
        session.store_state()
        own = self.window.feature(Library).own.table()
        dialog = CorpusExportDialog(self.window, corpus, tables_of(session, own, whole_corpus=True))
        if dialog.exec():
            session.store_state()  # the model may have gone on meanwhile
            self.stream.start(partial(export_corpus, corpus, dialog.target, dialog.options))
            self._on_result(Progress("Exporting", 0, 0))
        dialog.deleteLater()

    def _on_result(self, result: Progress | Exported) -> None:
        if isinstance(result, Progress):
            self.window.status.show_progress(self, result, self._cancel)
            return
        lines = [
            f"Exported {counted(result.books, 'book')} to {result.folder}. {SPAN_TABLE} lists every span."
        ]
        if result.errors:
            lines.append(f"{counted(len(result.errors), 'file')} had to be skipped:")
        for found in (result.errors, result.notices):
            lines += found[:_MOST_NAMED]
            if more := found[_MOST_NAMED:]:
                lines.append(f"And {len(more):,} more.")
        self.window.notices.show_notice(" ".join(lines))

    def _on_end(self, error: str) -> None:
        self.window.status.end_progress(self)
        if error:
            self.window.notices.show_notice(f"Nothing was exported. {error}")

    def _cancel(self) -> None:
        self.stream.stop()
        self._on_end("You cancelled it.")
