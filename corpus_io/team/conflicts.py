"""What a merge could not decide. Conflicts lie in the document, so they are saved and undone with it.

While a conflict is open its labels count as predicted, and its text is the source's.
"""

import json
from typing import Any, NamedTuple

import numpy as np

from corpus_io.corrections import confirm
from corpus_io.document import Document
from corpus_io.edit import Edit
from corpus_io.emendations.readings import EMENDATION
from corpus_io.layer import BLANK_CELL
from corpus_io.runs import NO_LABEL, Origin, Runs, Span
from corpus_io.scheme import Scheme, with_current_names
from corpus_io.team.notes import labelled_in
from corpus_io.team.schemes import adopt

CONFLICT = "conflict"  # a label of this layer is the versions of its range, as JSON
SETTING_CONFLICTS = "conflicts"  # a setting: for each setting in dispute, its versions


class Version(NamedTuple):
    authors: list[str]
    value: Any  # a setting's value, or for each layer a list of `Span`

    def runs(self, document: Document) -> list[Runs]:
        return [with_current_names(document, Runs.from_spans(*each)) for each in self.value.items()]


class Conflict(NamedTuple):
    start: int
    end: int
    versions: list[Version]
    setting: str = ""  # if it is about a setting, and so has no place

    @property
    def layers(self) -> list[str]:
        return [] if self.setting else list(self.versions[0].value)


def _decoded(marker: Span) -> Conflict:
    """Offsets are stored from the conflict's start, so that it can be carried to another text."""
    start, end = marker[:2]

    def placed(rows: list[list[Any]]) -> list[Span]:
        return [Span(start + a, min(start + b, end), *rest) for a, b, *rest in rows if start + a < end]

    versions = [
        Version(authors, {layer: placed(rows) for layer, rows in value.items()})
        for authors, value in json.loads(marker.label)
    ]
    return Conflict(start, end, versions)


def marker(conflict: Conflict, label: str = NO_LABEL) -> Runs:
    return Runs.from_spans(CONFLICT, [Span(conflict.start, conflict.end, label, Origin.CONFIRMED)])


def lodge(document: Document, conflict: Conflict) -> None:
    """Open a conflict in a document that has one of its versions."""
    start, tokens = conflict.start, slice(*document.token_range(conflict.start, conflict.end))
    versions = [
        [
            authors,
            {name: [(a - start, b - start, *rest) for a, b, *rest in rows] for name, rows in value.items()},
        ]
        for authors, value in conflict.versions
    ]
    document.write(marker(conflict, json.dumps(versions, separators=(",", ":"))))
    for name in conflict.layers:
        cells = document.layer(name).cells[tokens]
        if name == EMENDATION:
            cells[:] = BLANK_CELL
        else:
            cells["origin"], cells["confidence"] = np.minimum(cells["origin"], Origin.PREDICTED), 0.5


def _is_open(document: Document, conflict: Conflict) -> bool:
    """A person who has decided all of it by hand has settled it."""
    tokens = slice(*document.token_range(conflict.start, conflict.end))
    return any((document.layer(name).origin[tokens] < Origin.CONFIRMED).any() for name in conflict.layers)


def conflicts_in_text(document: Document, first: int = 0, last: int | None = None) -> list[Conflict]:
    found = map(_decoded, labelled_in(document, CONFLICT, first, last))
    return [conflict for conflict in found if _is_open(document, conflict)]


def setting_conflicts(document: Document) -> list[Conflict]:
    disputed = document.settings.get(SETTING_CONFLICTS) or {}
    return [Conflict(0, 0, [Version(*each) for each in versions], key) for key, versions in disputed.items()]


def open_conflicts(document: Document) -> list[Conflict]:
    return setting_conflicts(document) + conflicts_in_text(document)


def settle(document: Document, conflict: Conflict, version: Version | None) -> Edit:
    """Take a version, or with None keep what stands there now."""
    name = (
        f"Take the version of {', '.join(version.authors)}" if version else "Settle a conflict as it stands"
    )
    if conflict.setting:
        return _settle_setting(name, document, conflict.setting, version)
    tokens = document.token_range(conflict.start, conflict.end)
    if version:
        runs = version.runs(document)
    else:
        layers = (layer for layer in conflict.layers if layer != EMENDATION)
        runs = [each for layer in layers for each in confirm(document, layer, *tokens).after]
    return Edit.planned(name, document, [*runs, marker(conflict)])


def _settle_setting(name: str, document: Document, key: str, version: Version | None) -> Edit:
    others = {each: value for each, value in document.settings[SETTING_CONFLICTS].items() if each != key}
    settings = {SETTING_CONFLICTS: others or None} | ({key: version.value} if version else {})
    runs = adopt(document, Scheme.from_data(version.value), name).after if version and key == "scheme" else ()
    return Edit.planned(name, document, runs, settings=settings)
