"""Correcting labels, and undo."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
import regex
from PySide6.QtGui import QGuiApplication

from app.operations import navigation
from app.window.commands import Command
from app.window.feature import Feature
from app.window.panels.picker import Choice, Picker
from corpus_io import corrections
from corpus_io.corrections import layers_of
from corpus_io.edit import Edit
from corpus_io.emendations.readings import reading_of
from corpus_io.errors import UserError
from corpus_io.languages import NAMES, canonical, is_code, name_of
from corpus_io.layer import LANGUAGE
from corpus_io.runs import NO_LABEL, Origin
from corpus_io.scheme import Label
from corpus_io.tokens import unhyphenate

_LONGEST_WORD = 100


def label_command(label: Label) -> str:
    return f"label-{label.layer}-{label.name}"


class Labelling(Feature):
    # While a feature leads the user through the text, this confirms and goes on in its order.
    guide: Callable[[], None] | None = None

    def commands(self) -> Iterable[Command]:
        command = self.command
        yield command("undo", "Undo", "Edit", lambda: self._travel("Undid", self.editor.session.undo))
        yield command("redo", "Redo", "Edit", lambda: self._travel("Redid", self.editor.session.redo))
        yield command("copy", "Copy", "Edit", self._copy)
        yield command("grow-end", "Grow span at its end", "Edit", partial(self._resize, 0, 1), group=True)
        yield command("shrink-end", "Shrink span at its end", "Edit", partial(self._resize, 0, -1))
        yield command("grow-start", "Grow span at its start", "Edit", partial(self._resize, -1, 0))
        yield command("shrink-start", "Shrink span at its start", "Edit", partial(self._resize, 1, 0))
        yield command("split-span", "Split span before this word", "Edit", self._split_span)
        yield command("join-spans", "Join span with the next", "Edit", self._join_spans)
        yield command("split-word", "Split word…", "Edit", self._split_word)
        yield command(
            "matrix", "Main language of the book…", "Edit", self._choose_matrix, self.has_book, group=True
        )
        unit = "entry" if self.has_dictionary() else "span"
        yield command("confirm", f"Confirm {unit} and go to the next", "Label", self._confirm)
        yield command(
            "confirm-span", "Confirm only this span", "Label", self._confirm_span, self.has_dictionary
        )
        yield command(
            "confirm-passage", "Confirm the whole passage", "Label", self._confirm_passage, self.has_book
        )
        yield command("remove", "Remove label", "Label", lambda: self._label(self.editor.layer, NO_LABEL))
        yield command("apply-everywhere", "Apply to every identical string", "Label", self._apply_everywhere)
        yield command("accept-all", "Accept all predictions in bulk, unread", "Label", self._accept_all)
        yield from self._label_commands() if self.has_document() else ()
        yield command("other-language", "Another language…", "Label", self._label_other_language, group=True)

    def _label_commands(self) -> Iterable[Command]:
        for layer in layers_of(self.document):
            # In a dictionary the plain letters belong to the structure.
            shifted = self.editor.is_dictionary and layer == LANGUAGE
            for number, label in enumerate(self.editor.scheme.of_layer(layer)):
                prefix, comma, key = label.key.rpartition(", ")
                yield Command(
                    label_command(label),
                    label.title,
                    f"Label/{layer.capitalize()}" if self.editor.is_dictionary else "Label",
                    partial(self._label, layer, label.name),
                    self.has_document,
                    key=f"{prefix}{comma}Shift+{key}" if shifted and key else label.key,
                    opens_group=not number,
                )

    def _label(self, layer: str, name: str) -> None:
        if not self.editor.is_dictionary and name == self.document.matrix_at(self.editor.caret):
            name = NO_LABEL
        self.editor.apply(corrections.label(self.document, layer, *self.editor.selection, name))

    def choose_language(self, title: str) -> str | None:
        def typed(text: str) -> Choice[str] | None:
            return (
                Choice(f"The language with the code “{text}”", "", canonical(text)) if is_code(text) else None
            )

        codes = dict.fromkeys([*(label.name for label in self.editor.scheme.of_layer(LANGUAGE)), *NAMES])
        return Picker(
            self.window, title, [Choice(name_of(code), code, code) for code in codes], typed
        ).choose()

    def _label_other_language(self) -> None:
        if code := self.choose_language("Language of the selection"):
            self._label(LANGUAGE, code)

    def _choose_matrix(self) -> None:
        if code := self.choose_language("Main language of the book"):
            self.editor.change_settings("Change the main language", chosen_matrix=code)

    def require_labels(self, first: int, last: int) -> None:
        """While the model is at work, a word without a label is not yet the user's decision."""
        document, tokens = self.document, slice(first, last)
        is_blank = document.layer(layers_of(document)[0]).origin[tokens] == Origin.NONE
        blank = np.flatnonzero(is_blank & document.is_word[tokens] & ~document.left_out(tokens))
        if len(blank) and self.editor.is_being_labelled:
            raise UserError(
                f"“{document.strings(first + blank[:1])[0]}” has no label yet. Give it one, or wait."
            )

    def _confirm(self) -> None:
        (self.guide or (self._confirm_entry if self.editor.is_dictionary else self._confirm_span))()

    def _confirm_span(self) -> None:
        """Confirms what is selected, which is what the user has seen, and the span around it."""
        editor, (first, last) = self.editor, self.editor.selection
        span = editor.span
        # A word outside any span is only where the user happens to stand.
        if span or last - first > 1:
            first, last = min(first, (span or (first,))[0]), max(last, (span or (last,))[-1])
            if self.document.layer(editor.layer).origin[first:last].min() < Origin.SOURCE:
                editor.apply(corrections.confirm(self.document, editor.layer, first, last))
        self._go_to_unreviewed_span(last - 1)

    def _confirm_passage(self) -> None:
        first, last = self.editor.passage
        self.require_labels(first, last)
        self.editor.apply(corrections.confirm_passage(self.document, first, last))
        self._go_to_unreviewed_span(last - 1)

    def _go_to_unreviewed_span(self, after: int) -> None:
        scheme, layer = self.editor.scheme, self.editor.layer
        find = partial(navigation.next_span, self.document, scheme, layer, step=1, unreviewed=True)
        if not (span := find(after) or find(-1)):
            done = f"No span is left to review. Export with {self.window.key_of('export')}."
            raise UserError(
                "No span yet: the model is still at work." if self.editor.is_being_labelled else done
            )
        self.editor.select(*span)
        if span[0] < after:
            self.window.status.say("That was the end. This is the first span that is still unreviewed.")

    def _confirm_entry(self) -> None:
        first, last = self.editor.passage
        self.require_labels(first, last)
        self.editor.apply(corrections.confirm_passage(self.document, first, last))
        find = partial(navigation.next_unconfirmed_entry, self.document)
        if not (entry := find(last - 1) or find(-1)):
            raise UserError(f"Every entry is confirmed. Export with {self.window.key_of('export')}.")
        self.editor.select(
            *corrections.span_at(self.document, self.editor.layer, entry[0]) or (entry[0], entry[0] + 1)
        )

    def _resize(self, at_start: int, at_end: int) -> None:
        editor = self.editor
        if not (span := editor.span):
            raise UserError("There is no span here. Give a word a label first.")
        first, last = span[0] + at_start, span[1] + at_end
        if not editor.is_dictionary:  # by whole words, with the punctuation between them
            first = navigation.next_word(self.document, span[0], at_start) if at_start else first
            last = navigation.next_word(self.document, span[1] - 1, at_end) + 1 if at_end else last
        editor.apply(corrections.resize(self.document, editor.layer, span, (first, last)))
        editor.select(first, last)

    def _split_span(self) -> None:
        editor = self.editor
        editor.apply(corrections.split_span(self.document, editor.layer, editor.selection[0]))
        editor.select(*editor.span or editor.selection)

    def _join_spans(self) -> None:
        editor = self.editor
        editor.apply(corrections.join_with_next(self.document, editor.layer, editor.selection[0]))
        editor.select(*editor.span or editor.selection)

    def _split_word(self) -> None:
        start, end = self.document.extent(self.editor.token, self.editor.token + 1)
        word = self.document.text[start:end][:_LONGEST_WORD]
        # Only between letters with their marks, and never in the gap of a hyphenated word.
        places = [
            match.start() for match in regex.finditer(r"\X", word) if match.start() and match[0][0].isalnum()
        ]
        if not places:
            raise UserError("A single letter cannot be split.")
        choices = [
            Choice(f"{unhyphenate(word[:n])}|{unhyphenate(word[n:])}", "", n) for n in reversed(places)
        ]
        if place := Picker(self.window, "Split the word", choices).choose():
            self.editor.apply(corrections.split_token(self.document, start + place))
            self.editor.select_characters(start, start + place)

    def _apply_everywhere(self) -> None:
        edit = corrections.apply_everywhere(self.document, self.editor.layer, *self.editor.selection)
        self.editor.apply(edit)
        self.window.status.say(f"Applied in {len(edit.after[0]) - 1:,} more place(s).")

    def _accept_all(self) -> None:
        self.editor.apply(corrections.accept_all(self.document))
        self.window.status.say("Accepted in bulk: exports say so, and no model learns from these labels.")

    def _travel(self, verb: str, step: Callable[[], Edit]) -> None:
        edit = step()
        if extent := edit.extent:
            first, last = self.document.token_at(extent[0]), self.document.token_at(extent[1] - 1) + 1
            if last <= self.document.passage_at(first)[1]:
                self.editor.select(first, max(last, first + 1))
            else:
                self.editor.move_to(first)
        self.window.status.say(f"{verb}: {edit.name}")

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(unhyphenate(reading_of(self.document, *self.editor.selection)))
