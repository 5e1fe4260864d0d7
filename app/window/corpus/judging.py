"""Accepting, relabelling and rejecting in the concordance, by the same keys as in the text."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from app.operations.corpus.bulk import Verdict
from app.operations.corpus.changing import Outcome, change, tables_of
from app.window.commands import Command, names_of
from app.window.corpus.concordance import Concordance
from app.window.corpus.wording import counted
from app.window.feature import Feature
from app.window.features.labelling import Labelling, label_command
from app.window.panels.picker import Choice, Picker
from corpus_io.corrections import layers_of
from corpus_io.errors import UserError
from corpus_io.layer import LANGUAGE
from corpus_io.runs import NO_LABEL
from corpus_io.scheme import Label

_PREFIX_KEY = "Space"
_MODIFIER_KEYS = (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta)


class Judging(Feature):
    _prefix = ""

    @property
    def _concordance(self) -> Concordance:
        return self.window.feature(Concordance)

    def _is_shown(self) -> bool:
        return self.has_document() and not self._concordance.dock.isHidden()

    def commands(self) -> Iterable[Command]:
        actions = {"accept": self._accept, "relabel": self._choose_label, "reject": self._reject}
        for verb, action in actions.items():
            title = f"{verb.capitalize()} the rows chosen in the concordance{'…' * (verb == 'relabel')}"
            yield self.command(f"concordance-{verb}", title, "Corpus", action, self._is_shown)

    def _labels(self) -> list[Label]:
        return [label for layer in layers_of(self.document) for label in self.editor.scheme.of_layer(layer)]

    def _by_key(self) -> dict[str, Callable[[], None]]:
        actions: dict[str, Callable[[], None]] = {
            **{label_command(label): partial(self._relabel, label) for label in self._labels()},
            **dict.fromkeys(("confirm-span", "confirm-passage"), self._accept),
            "remove": self._reject,
            "other-language": self._other_language,
        }
        commands, keys = self.window.commands, self.window.keys.keys
        return {
            key: action
            for name, action in actions.items()
            if name in commands
            for key in keys(commands[name])
        }

    def on_key(self, event: QKeyEvent) -> bool:
        panel = self._concordance.panel
        if not panel or not self.has_document() or event.key() in _MODIFIER_KEYS:
            return False
        prefix, self._prefix = self._prefix, ""
        names, by_key = [prefix + name for name in names_of(event)], self._by_key()
        if action := next((by_key[name] for name in names if name in by_key), None):
            if not event.isAutoRepeat():  # a key held too long must not run down the list
                self.window.attempt(action)
        elif names[0] == _PREFIX_KEY:
            self._prefix = f"{_PREFIX_KEY}, "
        elif names[0] in ("Left", "Right"):
            (panel.group_list if names[0] == "Left" else panel.place_list).setFocus()
        else:
            return event.text().isalnum() and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        return True

    def _accept(self) -> None:
        self._judge("Accepted", Verdict())

    def _reject(self) -> None:
        self._judge("Rejected", Verdict(NO_LABEL))

    def _relabel(self, label: Label) -> None:
        self._judge(f"Labelled as {label.title}:", Verdict(label.name, label.layer))

    def _choose_label(self) -> None:
        choices = [Choice(label.title, label.name, label) for label in self._labels()]
        if label := Picker(self.window, "Label of the chosen rows", choices).choose():
            self._relabel(label)

    def _other_language(self) -> None:
        if code := self.window.feature(Labelling).choose_language("Language of the chosen rows"):
            self._relabel(self.editor.label(LANGUAGE, code))

    def _judge(self, verb: str, verdict: Verdict) -> None:
        concordance = self._concordance
        panel, shown = concordance.panel, concordance.shown
        if not (panel and shown and shown.is_whole and shown.asked == concordance.asked):
            raise UserError("The search is not finished yet. One moment.")
        targets, is_read = panel.selection()
        if not len(targets):
            raise UserError("No row is chosen.")
        session, own, whole_corpus = self.editor.session, concordance.library.own, shown.asked[1]
        tables = tables_of(session, own.table(), whole_corpus=whole_corpus)
        verdict = verdict._replace(is_read=is_read)
        outcome = change(session, targets, verdict, tables, own.vocabulary, remember=whole_corpus)
        panel.step_on()
        concordance.search_at_once()
        self.window.status.say(_report(verb, outcome))


def _report(verb: str, outcome: Outcome) -> str:
    changed, books, spared, remembered = outcome
    where = f" in {books:,} books" * (books > 1)
    done = f"{verb} {counted(changed, 'place')}{where}." if changed else "Nothing changed."
    kept = f" Left alone, as checked or in a longer span: {spared:,}." * bool(spared)
    return done + " Remembered for books added later." * bool(remembered) + kept
