"""An invented dictionary of nonsense words, and ways to set it."""

import random
import textwrap
from pathlib import Path

from corpus_io.readers.text import read_text
from corpus_io.source import Source

LATIN = "bcdfglmnprst", "aeio"
CYRILLIC = "бвгђјклљмнпрстћ", "аеио"


def word(chance, letters=LATIN):
    consonants, vowels = letters
    return "".join(chance.choice(consonants) + chance.choice(vowels) for _ in range(chance.randint(2, 4)))


def sentence(chance, letters=LATIN):
    return " ".join(word(chance, letters) for _ in range(chance.randint(2, 7))).capitalize() + "."


def entries(count=200, letters=LATIN):
    """In the order of their own alphabet. Their inner sentences open with capitals, as they do."""
    chance = random.Random(0)
    headwords = {word(chance, letters) for _ in range(count)}
    return [
        f"{headword.capitalize()}, {chance.choice('mfn')}. "
        + " ".join(sentence(chance, letters) for _ in range(chance.randint(1, 6)))
        for headword in sorted(headwords, key=lambda headword: [*map("".join(letters).index, headword)])
    ]


def wrapped(texts, width=45, **indents):
    return [textwrap.fill(text, width, **indents) for text in texts]


def opened(text):
    return read_text(Source(Path("invented.txt"), b""), text)
