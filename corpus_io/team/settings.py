"""Merge the settings of two copies, three-way."""

from collections import Counter
from typing import Any

from corpus_io.document import Document
from corpus_io.scheme import chosen_scheme
from corpus_io.team.assignments import ASSIGNMENT
from corpus_io.team.conflicts import SETTING_CONFLICTS

# These belong to one person or one computer.
_PERSONAL = frozenset((ASSIGNMENT, "audit", "image_folder", "matrix", "model", "recipe"))
_RECORDS = "audits"  # a list that only grows


class _Disputed(Exception):
    pass


def _merged(base: Any, mine: Any, theirs: Any) -> Any:
    """Tables are merged key by key. None stands for what is absent."""
    if theirs in (base, mine):
        return mine
    if mine == base:
        return theirs
    if not (isinstance(mine, dict) and isinstance(theirs, dict)):
        raise _Disputed
    values = {key: _merged((base or {}).get(key), mine.get(key), theirs.get(key)) for key in mine | theirs}
    return {key: value for key, value in values.items() if value is not None}


def _merged_scheme(*documents: Document) -> Any:
    """Label by label, unless that would give one key, or one former name, to two labels."""
    chosen = [document.settings.get("scheme") for document in documents]
    if chosen[0] in chosen[1:]:
        return _merged(*chosen)
    schemes = [chosen_scheme(document).as_data() for document in documents]
    for scheme in schemes:
        scheme["labels"] = {(label["layer"], label["name"]): label for label in scheme["labels"]}
    merged = _merged(*schemes)
    labels = list(merged["labels"].values())
    uses = Counter(
        (label["layer"], use)
        for label in labels
        for use in (label["name"], *label.get("formerly", ()), ("key", label.get("key") or label["name"]))
    )
    if max(uses.values(), default=1) > 1:
        raise _Disputed
    return merged | {"labels": labels}


def merged_settings(
    base: Document, mine: Document, theirs: Document, authors: list[list[str]]
) -> dict[str, Any]:
    """Where the two disagree, mine holds until the conflict is settled. `authors` is for each of the two."""
    documents, settings = (base, mine, theirs), dict(mine.settings)
    old, *new = (document.settings.get(SETTING_CONFLICTS) or {} for document in documents)
    settled = {
        key
        for key in old
        if old[key] in (new[0].get(key), new[1].get(key)) and not all(key in each for each in new)
    }
    disputed = {key: versions for key, versions in (new[1] | new[0]).items() if key not in settled}
    for key in sorted((mine.settings | theirs.settings).keys() - _PERSONAL - {SETTING_CONFLICTS}):
        values = [document.settings.get(key) for document in documents]
        try:
            settings[key] = _merged_scheme(*documents) if key == "scheme" else _merged(*values)
        except _Disputed:
            if key == _RECORDS:
                own, other = values[1] or [], values[2] or []
                settings[key] = [*own, *(record for record in other if record not in own)]
                continue
            if key == "scheme":
                values = [chosen_scheme(document).as_data() for document in documents]
            versions = disputed.get(key, [])
            offered = [[names, value] for names, value in zip(authors, values[1:], strict=True)]
            disputed[key] = versions + [each for each in offered if each[1] not in [v for _, v in versions]]
    settings[SETTING_CONFLICTS] = disputed or None
    return {key: value for key, value in settings.items() if value is not None}
