"""Assignments and conflicts in plain words."""

import json
from typing import TYPE_CHECKING

from app.window.editor import Editor
from corpus_io.dictionary.vocabulary import GROUPING
from corpus_io.document import Document
from corpus_io.emendations.readings import EMENDATION, Joint
from corpus_io.layer import LANGUAGE, LAYOUT, Layout
from corpus_io.runs import Runs
from corpus_io.scheme import Scheme
from corpus_io.team.assignments import Assignment
from corpus_io.writers.table import one_line

if TYPE_CHECKING:
    from corpus_io.team.conflicts import Conflict, Version

_QUOTED = 44  # characters
_SUBJECTS = {LAYOUT: "entries", EMENDATION: "text", "chosen_matrix": "main language", "kind": "kind of text"}
_LAYOUT = {"": "no entry starts here", Layout.ENTRY: "an entry starts here", Layout.EXCLUDED: "left out"}


def shortened(text: str, length: int = _QUOTED) -> str:
    line = one_line(text if len(text) < 4 * length else f"{text[: 2 * length]} {text[-2 * length :]}")
    return line if len(line) <= length else f"{line[: length // 2]}…{line[-length // 2 :]}"


def described_range(document: Document, start: int, end: int) -> str:
    first, last = document.token_range(start, end)
    opening = document.text_of(first, min(first + 3, last))
    return f"{int(document.is_word[first:last].sum()):,} words, from “{shortened(opening)}…”"


def described_assignment(document: Document, assignment: Assignment) -> str:
    sentences = [f"This is the file of {assignment.name}."]
    if assignment.overlap in assignment.ranges:
        blind = ", with no predictions" if assignment.is_blind else ""
        sentences.append(
            f"Everyone does the dotted stretch{blind}: {described_range(document, *assignment.overlap)}."
        )
    if assignment.part in assignment.ranges:
        sentences.append(f"Your own part has a solid bar: {described_range(document, *assignment.part)}.")
    return " ".join([*sentences, "When you are done, send this file back."])


def _disputed_layers(conflict: "Conflict") -> list[str]:
    def spans(version: "Version", layer: str) -> list[object]:
        return [span[:3] for span in version.value[layer]]

    first, *others = conflict.versions
    return [
        name for name in conflict.layers if any(spans(each, name) != spans(first, name) for each in others)
    ]


def subject(conflict: "Conflict") -> str:
    names = [conflict.setting] if conflict.setting else _disputed_layers(conflict) or conflict.layers
    return " and ".join(_SUBJECTS.get(name, name.replace("_", " ")) for name in names)


def described_version(editor: Editor, conflict: "Conflict", version: "Version") -> str:
    if conflict.setting == "scheme":
        return _described_scheme(conflict, version)
    if conflict.setting:
        return shortened(json.dumps(version.value, ensure_ascii=False), 200) if version.value else "not set"
    layers = _disputed_layers(conflict) or conflict.layers
    return ";   ".join(
        _described_runs(editor, runs) for runs in version.runs(editor.document) if runs.layer in layers
    )


def _described_scheme(conflict: "Conflict", version: "Version") -> str:
    shared = set.intersection(*(set(Scheme.from_data(each.value).labels) for each in conflict.versions))
    own = [label for label in Scheme.from_data(version.value).labels if label not in shared]
    return (
        ";   ".join(f"{each.title} ({each.name}, key {each.key}, {each.colour})" for each in own)
        or "fewer labels"
    )


def _described_runs(editor: Editor, runs: Runs) -> str:
    text = editor.document.text
    if runs.layer == EMENDATION:
        parts, end = [], len(text)
        for span in runs:
            is_spaced = end < span.start and not span.label.startswith(Joint.CLOSED_UP)
            parts.append(" " * is_spaced + (span.label[1:] if span.label else text[span.start : span.end]))
            end = span.end
        return f"reads “{shortened(''.join(parts), 200)}”" if any(map(str.strip, parts)) else "deleted"

    def title(label: str) -> str:
        if runs.layer in (LAYOUT, GROUPING):
            return _LAYOUT.get(label, label) if runs.layer == LAYOUT else label or "grouped by the rules"
        plain = "main language" if runs.layer == LANGUAGE and not editor.is_dictionary else "no label"
        return editor.label(runs.layer, label).title if label else plain

    described = (f"“{shortened(text[span.start : span.end])}” {title(span.label)}" for span in runs)
    return "  |  ".join(described) or "not decided"
