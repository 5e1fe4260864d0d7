"""How a language span's origin survives in TEI, so that a guess never returns as an editor's tag.

It stands in `resp` and `cert`. Where the profile forbids those, it stands in a side file, which
knows each span by its text and not its offset, so the TEI can still be edited elsewhere.
"""

import json
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from corpus_io.errors import file_error
from corpus_io.runs import Origin, Span
from corpus_io.tei import vocabulary as tei

FORMAT = 1
_RESPONSIBLE = {
    Origin.PREDICTED: tei.PREDICTED_BY,
    Origin.BULK: tei.BULK_ACCEPTED_BY,
}
_ORIGINS = {pointer: origin for origin, pointer in _RESPONSIBLE.items()}


def side_file(path: Path) -> Path:
    return path.with_name(f"{path.name}.origins.json")


def _rounded(confidence: float) -> float:
    """Never 1: a guess is not certain."""
    return min(round(confidence, 2), 0.99)


def attributes_for(origin: Origin, confidence: float) -> dict[str, str]:
    """What a person checked is an editor's tag like any other, and needs no mark."""
    if origin >= Origin.SOURCE:
        return {}
    return {"resp": _RESPONSIBLE[max(origin, Origin.PREDICTED)], "cert": f"{_rounded(confidence):.2f}"}


def from_attributes(attributes: dict[str, str]) -> tuple[Origin, float]:
    origin = _ORIGINS.get(attributes.get("resp", ""), Origin.SOURCE)
    try:
        confidence = min(max(float(attributes["cert"]), 0.0), 1.0) if origin < Origin.SOURCE else 1.0
    except (KeyError, ValueError):
        confidence = 0.5
    return origin, confidence


def _key(text: str, span: Span) -> str:
    return f"{span.label}: {' '.join(text[span.start : span.end].split())}"


def dump(text: str, elements: Iterable[Span]) -> bytes:
    """The side file for a text's language elements, in order. Empty if all have been checked."""
    by_key: dict[str, list[tuple[str, float]]] = defaultdict(list)
    for span in elements:
        by_key[_key(text, span)].append(
            (min(span.origin, Origin.SOURCE).name.lower(), _rounded(span.confidence))
        )
    spans = {key: marks for key, marks in by_key.items() if any(name != "source" for name, _ in marks)}
    about = "Antiqua keeps here which spans of the TEI file beside this one no person has checked."
    lines = ",\n".join(f"{json.dumps(key, ensure_ascii=False)}: {json.dumps(spans[key])}" for key in spans)
    return (
        f'{{"about": "{about}", "format": {FORMAT}, "spans": {{\n{lines}\n}}}}\n'.encode() if spans else b""
    )


def restore(path: Path, data: bytes, text: str, elements: list[Span]) -> list[Span]:
    """The elements with the origins that the side file gives them."""
    try:
        marks = {
            key: [(Origin[name.upper()], float(confidence)) for name, confidence in occurrences]
            for key, occurrences in json.loads(data)["spans"].items()
        }
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        cause = "is damaged. Restore it, or delete it to count every span as checked."
        raise file_error(side_file(path), cause) from error
    places: dict[str, list[int]] = defaultdict(list)
    for place, span in enumerate(elements):
        places[_key(text, span)].append(place)
    restored = list(elements)
    for key in marks.keys() & places.keys():
        known = marks[key]
        if len(known) != len(places[key]):
            # Some were added or removed elsewhere. Not knowing which, trust none more than the weakest.
            known = [min(known, default=(Origin.SOURCE, 1.0))] * len(places[key])
        for place, (origin, confidence) in zip(places[key], known, strict=True):
            restored[place] = elements[place]._replace(
                origin=origin, confidence=confidence if origin < Origin.SOURCE else 1.0
            )
    return restored
