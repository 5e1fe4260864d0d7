"""What the usual abbreviations of grammar mean, as types of <gram>."""

import re
from functools import lru_cache

_TYPES = {
    abbreviation: kind
    for kind, abbreviations in {
        "pos": "s sb subst sost adj adi agg adv avv v vb verb pron prep prép praep präp conj coni cong "
        "interj inter int art num part",
        "gender": "m f n masc fem fém neut neutr",
        "number": "sg sing pl plur du",
        "aspect": "pf perf impf imperf",
        "valency": "tr trans intr intrans refl réfl",
        "case": "nom gen dat acc voc abl loc instr",
    }.items()
    for abbreviation in abbreviations.split()
}
_WORD = re.compile(r"(\s*)(\S+)")
# Where nouns have no neuter, "n." is the noun itself.
_WITHOUT_NEUTER = ("fr", "en", "it", "es", "pt", "ca")


@lru_cache(maxsize=2000)
def grammar_types(text: str, language: str) -> tuple[tuple[str, str, str], ...]:
    """Each word with the space before it and its type. Nothing unless all of them are known."""
    words = _WORD.findall(text)
    stems = [word.lower().strip(".,;:()") for _, word in words]
    if not set(stems) <= _TYPES.keys() or text[-1].isspace():
        return ()
    kinds = [_TYPES[stem] for stem in stems]
    for place, stem in enumerate(stems):
        if stem == "n" and place and stems[place - 1] == "v":
            kinds[place] = "valency"  # verbum neutrum
        elif stem == "n" and language in _WITHOUT_NEUTER:
            kinds[place] = "pos"
    return tuple((space, word, kind) for (space, word), kind in zip(words, kinds, strict=True))
