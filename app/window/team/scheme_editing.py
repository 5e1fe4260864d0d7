"""The scheme editor. Each change is an edit of its own, and is seen in the text at once."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QFileDialog

from app.window.commands import Command
from app.window.editor import Editor
from app.window.feature import Feature
from app.window.features.labelling import label_command
from app.window.main_window import MainWindow
from app.window.panels.picker import Choice, Picker
from corpus_io.corrections import layers_of
from corpus_io.errors import UserError
from corpus_io.layer import LANGUAGE, STRUCTURE
from corpus_io.scheme import Label, Scheme, read_scheme, write_scheme
from corpus_io.team.schemes import adopt, with_label, without_label

if TYPE_CHECKING:
    from app.window.team.scheme_panel import SchemePanel

_FILES = "Schemes (*.toml)"


class SchemeEditing(Feature):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._built: tuple[QDockWidget, SchemePanel] | None = None

    def commands(self) -> Iterable[Command]:
        command = partial(self.command, menu="Team/Scheme")
        yield self.command("scheme-editor", "Edit the scheme of labels", "Team", self._toggle, group=True)
        yield command(
            "add-label",
            "Add a label to the scheme…",
            run=partial(self._add, STRUCTURE),
            when=self.has_dictionary,
        )
        yield command("add-language", "Add a language to the scheme…", run=partial(self._add, LANGUAGE))
        yield command("change-label", "Change the marked label…", run=self._change, when=self._is_shown)
        yield command(
            "merge-label", "Merge the marked label into another…", run=self._merge, when=self._is_shown
        )
        yield command(
            "drop-label", "Remove the marked label from the scheme", run=self._remove, when=self._is_shown
        )
        yield command("save-scheme", "Save the scheme as a file…", run=self._save)
        yield command("load-scheme", "Load a scheme from a file…", run=self._load)

    def opened(self, editor: Editor) -> None:
        editor.scheme_changed.connect(self._fill)

    def closing(self) -> None:
        """The next document may need other buttons."""
        if self._built:
            self.window.removeDockWidget(self._built[0])
            self._built[0].deleteLater()
            self._built = None

    def _widgets(self) -> "tuple[QDockWidget, SchemePanel]":
        from app.window.team.scheme_panel import SchemePanel

        if not self._built:
            adding = {"&Add a label…": partial(self._add, STRUCTURE)} if self.has_dictionary() else {}
            actions: dict[str, Callable[[], None]] = {
                "&Change…": self._change,
                **adding,
                "Add a la&nguage…": partial(self._add, LANGUAGE),
            }
            actions |= {"&Merge into…": self._merge, "&Remove": self._remove}
            actions |= {"&Save as a file…": self._save, "&Load a file…": self._load}
            panel = SchemePanel({title: partial(self.window.attempt, run) for title, run in actions.items()})
            self._built = (
                self.window.add_panel("Scheme", panel, Qt.DockWidgetArea.BottomDockWidgetArea),
                panel,
            )
        return self._built

    def _toggle(self) -> None:
        """Pressed in the editor, it closes the editor."""
        dock, panel = self._widgets()
        if not dock.isHidden() and self.window.focusWidget() is panel.rows:
            dock.hide()
            self.window.focus_page()
            return
        self.window.show_below(dock)
        self._fill()
        panel.go_to(self.editor.layer, self.document.layer(self.editor.layer).name_at(self.editor.token))
        panel.setFocus()

    def _is_shown(self) -> bool:
        return bool(self._built and not self._built[0].isHidden())

    def _fill(self) -> None:
        if self._is_shown():
            labels = [
                label for layer in layers_of(self.document) for label in self.editor.scheme.of_layer(layer)
            ]
            self._widgets()[1].show_labels(labels, lambda label: self.window.key_of(label_command(label)))

    def _current(self) -> Label:
        if not (label := self._widgets()[1].current):
            raise UserError("Add a label first.")
        return label

    def _adopt(self, scheme: Scheme, name: str) -> None:
        self.editor.apply(adopt(self.document, scheme, name))

    def _fill_in(self, title: str, old: Label | None, draft: Label) -> None:
        from app.window.team.label_dialog import LabelDialog

        def use(new: Label) -> None:
            if new != old:
                step = f"Change the label {old.name}" if old else f"Add the label {new.name}"
                self._adopt(with_label(self.editor.scheme, old, new), step)
                if self._built:
                    self._built[1].go_to(new.layer, new.name)

        dialog = LabelDialog(self.window, title, self.editor.scheme, draft, use)
        dialog.exec()
        dialog.deleteLater()

    def _add(self, layer: str) -> None:
        draft = self.editor.scheme.including([Label(layer, "")]).labels[-1]  # with a free key and a colour
        self._fill_in("Add a language" if layer == LANGUAGE else "Add a label", None, draft)

    def _change(self) -> None:
        self._fill_in("Change the label", self._current(), self._current())

    def _merge(self) -> None:
        label = self._current()
        others = [
            Choice(each.title, each.name, each)
            for each in self.editor.scheme.of_layer(label.layer)
            if each != label
        ]
        if heir := Picker(self.window, f"Merge {label.title} into", others).choose():
            self._adopt(
                without_label(self.editor.scheme, label, heir), f"Merge {label.name} into {heir.name}"
            )
            self._widgets()[1].go_to(heir.layer, heir.name)

    def _remove(self) -> None:
        label = self._current()
        if self.document.layer(label.layer).has([label.name]).any():
            raise UserError(f"{label.title} is in use. Merge it into another label instead.")
        self._adopt(without_label(self.editor.scheme, label), f"Remove the label {label.name}")

    def _save(self) -> None:
        source = self.document.source.path
        suggestion = str(source.with_name(f"{source.stem}.scheme.toml"))
        if name := QFileDialog.getSaveFileName(self.window, "Save the scheme", suggestion, _FILES)[0]:
            path = Path(name.removesuffix(".toml") + ".toml")
            if path != Path(name) and path.exists():
                raise UserError(f"{path.name} exists already. Choose it by its full name to replace it.")
            write_scheme(replace(self.editor.scheme, name=path.stem), path)
            self.window.status.say(f"The scheme is saved in {path}.")

    def _load(self) -> None:
        folder = str(self.document.source.path.parent)
        if name := QFileDialog.getOpenFileName(self.window, "Load a scheme", folder, _FILES)[0]:
            try:
                self._adopt(read_scheme(Path(name)), "Load a scheme")
            except UserError as error:
                self.window.notices.show_notice(str(error))
