"""The names that the reader and the writers of dictionaries share."""

from enum import StrEnum
from urllib.parse import quote, unquote

GROUPING = "grouping"  # the layer that holds `Grouping` values, each on a span's first token

# The labels of an inflected form, with the grammar that each implies.
ENDINGS = {
    "infl": {},
    "gensg": {"case": "genitive", "number": "singular"},
    "genpl": {"case": "genitive", "number": "plural"},
    "adj": {"pos": "adjective"},
    "adjf": {"pos": "adjective", "gender": "feminine"},
    "adjn": {"pos": "adjective", "gender": "neuter"},
    "v": {"pos": "verb"},
}


class Grouping(StrEnum):
    """What an editor says about a span, where the rules group it wrongly."""

    SENSE = "opens a sense"
    SUBSENSE = "opens a subsense"
    STAY = "stays in the sense"
    ENTRY = "opens a related entry"


# In `ana` of every entry that Antiqua writes.
REVIEWED = "antiqua:reviewed"
UNREVIEWED = "antiqua:unreviewed"
# The `type` of an element that only holds text, and of a <seg> that only gives its label's origin.
UNLABELLED = "unlabelled"
ORIGIN = "origin"


def pointer(layer: str, label: str) -> str:
    """A value for `ana`, which names a label that TEI has no word for."""
    return f"antiqua:{layer}/{quote(label, safe='', errors='replace')}"


def pointed_label(attributes: dict[str, str], layer: str) -> str | None:
    prefix = pointer(layer, "") if "ana" in attributes else ""
    for value in attributes.get("ana", "").split():
        if value.startswith(prefix):
            return unquote(value.removeprefix(prefix))
    return None
