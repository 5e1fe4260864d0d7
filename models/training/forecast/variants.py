"""Other ways in which the same page reaches a user. Training mixes them in."""

import re
import unicodedata

import numpy as np

from corpus_io.tokens import LINE_END_HYPHEN, Flags, fold

_OLD_SPELLING = re.compile(rf"{LINE_END_HYPHEN.pattern}|[aouAOU]\u0364|[ſꝛ]|(?<!\n)\n(?!\n)")
_GREEK_LETTER = re.compile("[\u0386-\u03ff\u1f00-\u1ffc]")
_LOOK_ALIKES = {
    group[0]: group[1:]
    for group in re.findall(
        r"\S+",
        "αaxæe βBßz γy7v δdò0 εes£ ζLZ& ηnyj θl9S0 ιiıt κxzk λAX2 μuwp νvyr "
        "ξE&§ οo0e πnrz ρpgo σoce ςsgc τrtz υvuo φpq9 χxyz ψypw ωwoa",
    )
}


def modernised(characters: str, embedded: Flags) -> tuple[str, Flags]:
    """Without long s, superscript e and printed line ends, as many transcriptions have it."""
    kept = np.ones(len(characters), np.bool_)

    def modernise(old: re.Match[str]) -> str:
        new = fold(old[0]).replace("\n", " ")
        kept[old.start() + len(new) : old.end()] = False
        return new

    return _OLD_SPELLING.sub(modernise, characters), embedded[kept]


def with_greek_misread(characters: str, random: np.random.Generator) -> str:
    """Simulate OCR that knows no Greek: each Greek letter becomes one that looks a little like it."""

    def misread(letter: re.Match[str]) -> str:
        choices = _LOOK_ALIKES.get(unicodedata.normalize("NFD", letter[0])[0].lower(), "'")
        return str(choices[random.integers(len(choices))])

    return _GREEK_LETTER.sub(misread, characters)
