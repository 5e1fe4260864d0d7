"""Misread letters, so that a word unknown to every language does not count as foreign."""

from random import Random
from string import ascii_lowercase

# What a scanner makes of each letter, in blackletter or in roman type.
_MISREADINGS = {
    "a": "o e ä u s", "b": "h d v 6", "c": "e o t r", "d": "b cl o v", "e": "c o é a r", "f": "s t l",
    "g": "q y 9 a", "h": "b li y k n", "i": "l t í j 1 r", "k": "t f l h", "l": "i t 1 I f",
    "m": "rn in ni nn w", "n": "u ri ii r m", "o": "a c e 0", "p": "v y q", "r": "t x v n c i",
    "s": "f a 5 z", "t": "l f r i k", "u": "n ii v ü a", "v": "o y u b", "w": "vv m iv", "y": "v h g",
    "z": "; s g", "ſ": "f f l j", "ä": "a å", "ö": "o", "ü": "u ii", "é": "e è", "á": "a", "í": "i", "ó": "o",
    "B": "V R", "V": "B", "N": "R", "R": "N K", "E": "C F", "C": "E G", "S": "G", "I": "l J 1", "A": "U",
}  # fmt: skip


def misread(word: str, random: Random) -> str:
    place = random.randrange(len(word))
    typical = word[place] in _MISREADINGS and random.random() < 0.85
    reading = random.choice(_MISREADINGS[word[place]].split() if typical else ascii_lowercase)
    return word[:place] + reading + word[place + 1 :]
