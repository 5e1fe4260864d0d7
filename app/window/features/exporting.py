"""Export from the window."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from app.operations import exporting
from app.window.commands import Command
from app.window.feature import Feature
from app.window.panels.export_dialog import ExportDialog
from app.window.panels.plain import ask
from corpus_io.errors import UserError
from corpus_io.writers.export import Export


class Exporting(Feature):
    def commands(self) -> Iterable[Command]:
        yield self.command("export", "Export…", "File", self._export, group=True)

    def _export(self) -> None:
        dialog = ExportDialog(self.window, self.document, self.editor.is_being_labelled)
        while dialog.exec():
            if self._may_write(dialog.target):
                render = partial(exporting.render, self.document.copy(), dialog.options)
                self.window.tasks.in_thread("Exporting", render, partial(self._save, dialog.target))
                break
        dialog.deleteLater()

    def _may_write(self, target: Path) -> bool:
        if exporting.is_same_file(target, self.document.source.path):
            return ask(
                self.window, f"{target.name} is your source file. Replace it with the export?", "Replace"
            )
        return not target.is_file() or ask(
            self.window, f"{target.name} exists already. Replace it?", "Replace"
        )

    def _save(self, target: Path, export: Export) -> None:
        try:
            remarks = exporting.save(export, target)
        except UserError as error:
            self.window.notices.show_notice(f"Nothing was exported. {error}")
            return
        self.window.notices.show_success(f"Exported to {target}.")
        if remarks:
            self.window.notices.show_notice(" ".join(remarks))
