"""Write a project file for each annotator."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from app.operations.predictions import predictions_of
from app.operations.team_merging import Copy, require_new
from corpus_io.document import Document
from corpus_io.errors import UserError, naming_file
from corpus_io.project.store import FIRST_BOOK, SUFFIX, Project
from corpus_io.team.assignments import Assignment, assign


def hand_out(
    copy: Copy, document: Document, assignments: Sequence[Assignment], folder: Path, author: str
) -> list[Path]:
    """`document` is the copy as it is on screen. Either every file is written, or none."""
    source = copy.source.unread()
    source.path = folder / source.path.name  # so that an annotator's exports go beside her file
    names = [re.sub(r"\W+", "-", each.name).strip("-") for each in assignments]
    if len({name.casefold() for name in names}) < len(names):
        raise UserError("Two of these names would give the same file name. Make them differ in a letter.")
    paths = [folder / f"{source.path.stem}.{name}{SUFFIX}" for name in names]
    with naming_file(folder, "written"):
        for path in paths:
            require_new(path)
        folder.mkdir(parents=True, exist_ok=True)

    def fill(assignment: Assignment, project: Project) -> None:
        own, edit = document.copy(), assign(document, assignment)
        edit.apply(own)
        copy.lineage.write(project)
        project.record(edit.name, author, {FIRST_BOOK: edit})
        project.store_predictions(FIRST_BOOK, predictions_of(own, ()), own.settings.get("matrix") or "")
        project.store_position(FIRST_BOOK, assignment.ranges[0][0])

    written: list[Path] = []
    try:
        for assignment, path in zip(assignments, paths, strict=True):
            Project.create(path, source, partial(fill, assignment)).close()
            written.append(path)
    except BaseException:
        for path in written:
            path.unlink()
        raise
    return paths
