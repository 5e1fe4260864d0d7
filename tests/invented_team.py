"""Simulated annotators, who work on copies of an invented text without a window."""

import shutil

from app.operations.session import Session
from app.operations.team_merging import apply_merge, merge, read_copy, saved_project
from corpus_io import corrections, readers
from corpus_io.emendations import edits
from corpus_io.runs import Origin
from corpus_io.team.conflicts import open_conflicts, settle
from tests.invented import spans_of, tei, tokens_of

BOOK = tei(
    "<p>Er kam ad hoc und par hazard herein.</p><p>Sie las de facto ein Vademecum.</p>"
    "<p>Das war in sel und aqna pura.</p><p>Wir gingen en passant vorbei.</p>"
)


class Person:
    def __init__(self, session, name):
        self.session, session.author = session, name
        self.path = saved_project(session).path

    @classmethod
    def starting(cls, folder, name="Editor", content=BOOK, file="book.xml"):
        (folder / file).write_text(content, "utf-8")
        return cls(Session(readers.read(folder / file)), name)

    def copy_for(self, name, file=None):
        return Person(
            Session.open(shutil.copy(self.path, self.path.with_name(f"{file or name}.antiqua"))), name
        )

    @property
    def document(self):
        return self.session.document

    def do(self, edit):
        self.session.apply(edit)
        self.session.save()
        return self

    def label(self, text, name, layer="language"):
        return self.do(corrections.label(self.document, layer, *tokens_of(self.document, text), name))

    def confirm(self, text):
        passage = self.document.passage_at(tokens_of(self.document, text)[0])
        return self.do(corrections.confirm_passage(self.document, *passage))

    def correct(self, old, new):
        return self.do(edits.correct(self.document, *tokens_of(self.document, old), new))

    def merge(self, *others):
        merged = merge(read_copy(self.path, self.session.book), [read_copy(other.path) for other in others])
        if merged.has_news:
            apply_merge(self.session, merged)
        return merged

    def take(self, name):
        conflict = open_conflicts(self.document)[0]
        return self.do(
            settle(self.document, conflict, next(v for v in conflict.versions if name in v.authors))
        )

    def checked(self, layer="language"):
        origins = self.document.spans(layer).rows["origin"]
        spans = zip(spans_of(self.document, layer), origins, strict=True)
        return [span for span, origin in spans if origin >= Origin.SOURCE]

    def conflicts(self):
        return [
            (each.setting or self.document.text[each.start : each.end], [v.authors for v in each.versions])
            for each in open_conflicts(self.document)
        ]
