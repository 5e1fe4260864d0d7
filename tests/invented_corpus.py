"""A small, invented corpus, tagged by a word list so that tests do not depend on the model."""

import re
from contextlib import closing
from unittest.mock import patch

import numpy as np

from app.operations.corpus import indexing, span_table
from app.operations.corpus.finding import open_corpus
from corpus_io.project.store import Project
from corpus_io.runs import Origin, Runs, Span
from tests.invented import tei

PHRASES = {"ad hoc": "la", "Florindo": "it", "bon mot": "la", "ſ?s?ine du-?\n?bio": "la"}
BOOKS = {
    "a.xml": (
        "Amsel",
        1650,
        "<p>Er kam ad hoc zu Florindo, par hazard.</p><p>Florindo ſagte ſine du-<lb/>bio.</p>",
    ),
    "b.xml": (
        "Zeisig",
        1610,
        '<p>Ein bon mot von Florindo und <foreign xml:lang="it">Florindo</foreign>.</p>',
    ),
    "sub/c.xml": ("Meise", 1790, "<p>Nur Florindo ging sine dubio uͤber par hazard ad hoc heim.</p>"),
}


def write_book(path, author, year, body):
    header = f"<title>Invented {path.stem}</title><author>{author}</author>"
    text = tei(body).replace("<title>Invented</title>", header)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text.replace("<sourceDesc><p/>", f"<sourceDesc><p><date>{year}</date></p>"), "utf-8")
    return path


def write_corpus(folder):
    for name, book in BOOKS.items():
        write_book(folder / name, *book)
    return folder


def tag_by_list(document):
    plain = Runs.from_columns("language", [""], document.starts, document.ends, 0)
    document.write(plain, keep_from=Origin.BULK)
    for pattern, label in PHRASES.items():
        spans = [Span(*m.span(), label, Origin.PREDICTED, 0.75) for m in re.finditer(pattern, document.text)]
        document.write(Runs.from_spans("language", spans), keep_from=Origin.BULK)


def index_by_list(corpus, books=None):
    with patch.object(indexing, "tag_document", tag_by_list), closing(Project(corpus.path)) as project:
        corpus.sync(project)
        for book in corpus.due() if books is None else books:
            indexing.store(project, book, indexing.index_book((corpus.path, book)))
        corpus.sync(project)
    return corpus


def tagged(folder):
    return index_by_list(open_corpus(folder)[0])


def listed(table, vocabulary):
    """The spans of a table, as (text, label, origin)."""
    rows = span_table.taken(table.rows, np.flatnonzero(table.rows["label"]))
    forms, labels = vocabulary.forms.values, vocabulary.labels.values
    return [(forms[row["form"]], labels[row["label"]], Origin(row["origin"]).name) for row in rows]
