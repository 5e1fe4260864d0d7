"""Carry out a verdict of the concordance, in the open book and in closed ones, as one step."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from app.operations.corpus import bulk, span_table
from app.operations.corpus.bulk import Verdict
from app.operations.corpus.concordance import group_keys
from app.operations.corpus.span_table import LAYERS, Rows, SpanTable, Vocabulary, joined, taken
from app.operations.session import Session
from corpus_io.edit import Edit
from corpus_io.layer import LANGUAGE
from corpus_io.project.book_index import BookIndex, Piece
from corpus_io.project.shelf import Rejection, Shelf
from corpus_io.project.store import Project
from corpus_io.runs import NO_LABEL, Origin


class Outcome(NamedTuple):
    changed: int
    books: int
    spared: int
    remembered: int  # groups whose rejection holds for later books too


def tables_of(session: Session, own: SpanTable | None, *, whole_corpus: bool) -> dict[int, SpanTable]:
    """`own` is the open book as it is on screen. With None, its place is kept for the caller to fill."""
    own = own or SpanTable(joined([]), ())
    if not (whole_corpus and session.corpus and session.project):
        return {session.book: own}
    session.corpus.sync(session.project)
    tables = session.corpus.tables | {session.book: own}
    return {book: tables[book] for book in session.corpus.books if book in tables}


def change(
    session: Session,
    targets: Rows,
    verdict: Verdict,
    tables: Mapping[int, SpanTable],
    vocabulary: Vocabulary,
    *,
    remember: bool = False,
) -> Outcome:
    """With `remember`, a group that is rejected wholly is rejected in books that come later too."""
    verb = {None: "Accept", NO_LABEL: "Reject"}.get(verdict.label, "Relabel")
    plan = bulk.plan(verb, targets, verdict, tables, vocabulary)
    if not plan.changed:
        return Outcome(0, 0, plan.spared, 0)
    name = f"{verb} {plan.changed:,} place{'s' * (plan.changed > 1)}"
    edits = {book: Edit(name, each.edit.before, each.edit.after) for book, each in plan.books.items()}
    if own := edits.get(session.book):
        edits[session.book] = Edit.planned(name, session.document, own.after)
    is_rejection = remember and verdict.label == NO_LABEL and not verdict.is_read
    rejected = _whole_groups(targets, tables) if is_rejection else targets[:0]

    def keep_index(project: Project, step: int) -> None:
        for book, (_, patch) in plan.books.items():
            if patch is not None and book != session.book:
                data = span_table.to_bytes(SpanTable(patch, ()), vocabulary)
                BookIndex(project).add_patch(book, Piece(step, data))
        for label, form in rejected[["label", "form"]].tolist():
            Shelf(project).remember(
                Rejection(step, vocabulary.labels.values[label], vocabulary.forms.values[form])
            )

    if own and len(edits) == 1 and not len(rejected):
        session.apply(edits[session.book])
    else:
        session.apply_across(name, edits, keep_index)
    return Outcome(plan.changed, len(edits), plan.spared, len(rejected))


def _whole_groups(targets: Rows, tables: Mapping[int, SpanTable]) -> Rows:
    """One row for each group of language spans that has no unreviewed place beyond these."""

    def unreviewed(rows: Rows) -> Rows:
        is_language = (rows["layer"] == LAYERS.index(LANGUAGE)) & (rows["label"] != 0)
        return taken(rows, is_language & (rows["origin"] <= Origin.PREDICTED))

    targets, everywhere = unreviewed(targets), unreviewed(joined(table.rows for table in tables.values()))
    alike = taken(everywhere, np.isin(group_keys(everywhere), group_keys(targets)))
    is_target = np.isin(span_table.places(alike, "start"), span_table.places(targets, "start"))
    chosen = taken(alike, ~np.isin(group_keys(alike), group_keys(taken(alike, ~is_target))))
    return taken(chosen, np.unique(group_keys(chosen), return_index=True)[1])
