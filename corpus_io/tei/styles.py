"""Typeface and emphasis, as editions spell them."""

import re
from functools import lru_cache

from corpus_io.source import Style
from corpus_io.tei.tree import Element

_WORDS = {
    **dict.fromkeys(("aq", "antiqua", "latintype"), Style.ROMAN),
    **dict.fromkeys(("i", "it", "ital", "italic", "italics", "kursiv", "cursive"), Style.ITALIC),
    **dict.fromkeys(("b", "bo", "bold", "fett"), Style.BOLD),
}
_BLACKLETTER = frozenset(("fr", "fraktur", "blackletter", "gothic"))


@lru_cache(maxsize=1000)
def restyled(inherited: int, description: str) -> int:
    """A style, as the words of a description change it."""
    for word in re.findall(r"[a-z]+", description.lower()):
        inherited = inherited & ~Style.ROMAN if word in _BLACKLETTER else inherited | _WORDS.get(word, 0)
    return int(inherited)


def style_of(element: Element, inherited: int, renditions: dict[str, str]) -> int:
    """`renditions` holds the CSS that the header gives to each pointer."""
    attributes = element.attributes
    pointers = attributes.get("rendition", "")
    declared = " ".join(renditions.get(pointer, "") for pointer in pointers.split()) if renditions else ""
    return restyled(inherited, f"{pointers} {declared} {attributes.get('rend')} {attributes.get('style')}")
