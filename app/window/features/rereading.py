"""Read the source again, in another encoding or as it now is on disk, and carry the work over."""

import codecs
from collections.abc import Iterable
from functools import partial

from app.operations.locating import place_beside
from app.operations.session import Session
from app.window.commands import Command
from app.window.editor import Editor
from app.window.emending.carrying import Carrying
from app.window.feature import Feature
from app.window.panels.picker import Choice, Picker
from corpus_io import readers
from corpus_io.document import Document
from corpus_io.project import backups

_ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European (Windows)",
    "mac-roman": "Western European (old Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European (Windows)",
    "iso-8859-2": "Central European (ISO)",
    "cp1251": "Cyrillic (Windows)",
    "koi8-r": "Cyrillic (KOI8)",
    "cp1253": "Greek (Windows)",
    "cp1255": "Hebrew (Windows)",
}


class Rereading(Feature):
    def commands(self) -> Iterable[Command]:
        yield self.command(
            "encoding", "Read in another encoding…", "File", self._choose_encoding, self._has_plain_file
        )
        yield self.command(
            "reread", "Move my work to the file as it is on disk", "File", self._reread, self._has_own_file
        )

    def opened(self, editor: Editor) -> None:
        name = codecs.lookup(editor.document.source.encoding or "utf-8").name
        self.window.status.encoding.set_text(name.removesuffix("-sig").upper())

    def closing(self) -> None:
        self.window.status.encoding.set_text("")

    def _has_own_file(self) -> bool:
        return self.has_document() and not self.editor.session.corpus

    def _has_plain_file(self) -> bool:
        """XML declares its own encoding."""
        return self._has_own_file() and not (self.document.source.markup or self.document.source.is_ocr)

    def _choose_encoding(self) -> None:
        choices = [Choice(title, name, name) for name, title in _ENCODINGS.items()]
        if encoding := Picker(self.window, "Encoding of the file", choices).choose():
            source = self.document.source.unread()
            source.encoding = encoding
            self.window.tasks.in_thread("Reading", partial(readers.read_source, source), self._move_to)

    def _reread(self) -> None:
        self.window.tasks.in_thread(
            "Reading", partial(readers.read, self.document.source.path), self._move_to
        )

    def _move_to(self, new: Document) -> None:
        """Offsets may have moved, so the work goes into a new project. The old one is kept."""
        old, had_project = self.document.copy(), self.editor.session.project is not None
        if (new.source.digest, new.text) == (old.source.digest, old.text):
            self.window.status.say("That gives the very text that you see, so nothing was changed.")
            return
        if not self.window.close_document():
            return
        place = place_beside(new.source.path)
        earlier = backups.set_aside(place) if place.exists() else None
        self.window.show_session(Session(new))
        self.editor.change_settings("Read the source again")  # so that there is a project to remember it
        if had_project:
            self.window.feature(Carrying).carry_from(lambda: old)
        if earlier:
            self.window.notices.show_notice(f"Your work on the earlier text is kept in {earlier.name}.")
