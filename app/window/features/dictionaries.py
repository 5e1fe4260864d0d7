"""Entry boundaries, exclusions and grouping, and what the user declares about her dictionary."""

from collections.abc import Iterable
from functools import partial

from app.window.commands import Command
from app.window.feature import Feature
from app.window.features.viewing import Viewing
from app.window.panels.picker import Choice, Picker
from corpus_io import corrections
from corpus_io.document import Kind
from corpus_io.edit import Edit
from corpus_io.errors import UserError
from corpus_io.layer import LANGUAGE, LAYOUT, STRUCTURE, Layout
from corpus_io.scheme import bundled_scheme
from corpus_io.source import SourceFormat


class Dictionaries(Feature):
    def commands(self) -> Iterable[Command]:
        command = partial(self.command, menu="Dictionary", when=self.has_dictionary)
        yield command(
            "switch-layer",
            "Work on languages, not structure",
            run=self._switch_layer,
            checked=self._on_languages,
        )
        yield command("split-entry", "Start a new entry here", run=self._split, group=True)
        yield command("join-entries", "Join this entry to the previous", run=self._join)
        yield command("exclude", "Exclude the selection, or take it back", run=self._exclude)
        yield command("regroup", "Change how this span is grouped", run=self._regroup)
        yield command(
            "markers",
            "Markers of the transcription…",
            run=self._declare_markers,
            when=self._is_plain,
            group=True,
        )
        yield command("scheme", "Choose a bundled scheme…", run=self._choose_scheme)
        yield command("header", "Header of the export…", run=self._fill_header)
        for kind, when in ((Kind.BOOK, self.has_dictionary), (Kind.DICTIONARY, self.has_book)):
            yield self.command(
                f"as-{kind}", f"Treat as a {kind}", "Edit", partial(self._treat_as, kind), when
            )

    def _is_plain(self) -> bool:
        return self.has_dictionary() and self.document.source.format == SourceFormat.TEXT

    def _on_languages(self) -> bool:
        return self.editor.layer == LANGUAGE

    def _switch_layer(self) -> None:
        self.editor.layer = STRUCTURE if self._on_languages() else LANGUAGE
        self.window.feature(Viewing).show_labels()
        self.window.status.say(
            f"Moving by span, growing, shrinking and removing now act on {self.editor.layer}."
        )

    def _require_free_boundaries(self) -> None:
        if self.document.source.records:
            raise UserError("Each record of this file is one entry, so entries cannot be split or joined.")

    def _split(self) -> None:
        self._require_free_boundaries()
        first, _ = self.editor.selection
        self.editor.apply(corrections.start_entry(self.document, first))
        self.editor.move_to(first)

    def _join(self) -> None:
        self._require_free_boundaries()
        self.editor.apply(corrections.join_entry_to_previous(self.document, self.editor.selection[0]))
        self.editor.select(*self.editor.selection)

    def _exclude(self) -> None:
        """One word stands for the whole stretch that was excluded with it."""
        first, last = self.editor.selection
        if last - first == 1 and self.document.layer(LAYOUT).name_at(first) == Layout.EXCLUDED:
            first, last = corrections.span_at(self.document, LAYOUT, first) or (first, last)
        self.editor.apply(corrections.toggle_exclusion(self.document, first, last))
        self.editor.select(first, last)

    def _regroup(self) -> None:
        from corpus_io.dictionary.grouping import regrouping

        runs = regrouping(self.document, self.editor.selection[0])
        for span in runs:
            self.editor.apply(Edit.planned("Regroup", self.document, [runs]))
            self.window.status.say(f"This span now {span.label or 'is grouped by the rules'}.")

    def _declare_markers(self) -> None:
        from app.window.panels.marker_dialog import MarkerDialog

        dialog = MarkerDialog(self.window, self.document.settings.get("markers") or [])
        if dialog.exec():
            self.editor.change_settings("Declare markers", markers=dialog.markers())
        dialog.deleteLater()

    def _choose_scheme(self) -> None:
        schemes = [bundled_scheme(name) for name in ("general", "paper")]
        choices = [Choice(each.name, f"{len(each.of_layer(STRUCTURE))} labels", each) for each in schemes]
        if scheme := Picker(self.window, "Scheme", choices).choose():
            self.editor.change_settings(
                "Choose a scheme", scheme=None if scheme is schemes[0] else scheme.as_data()
            )

    def _fill_header(self) -> None:
        from app.window.panels.header_form import HeaderForm

        form = HeaderForm(self.window, self.document)
        if form.exec():
            self.editor.change_settings("Fill in the header", header=form.values())
        form.deleteLater()

    def _treat_as(self, kind: Kind) -> None:
        self.editor.change_settings(f"Treat as a {kind}", kind=kind)
