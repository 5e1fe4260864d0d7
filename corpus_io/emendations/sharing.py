"""Share a typed wording out among the words that it replaces, so that each keeps its labels."""

from difflib import SequenceMatcher
from itertools import accumulate, pairwise

import regex

from corpus_io.tokens import LINE_END_HYPHEN, tokenise, unhyphenate

Range = tuple[int, int]
_LETTER = regex.compile(r"(?=\S)\X")  # with its marks


def shares(old: list[str], typed: str) -> list[Range]:
    """For each old token, the characters of `typed` that stand for it: none if it is deleted."""
    starts, ends, _ = tokenise(typed)
    new = list(zip(starts.tolist(), ends.tolist(), strict=True))
    found: list[Range] = []
    waiting: int | None = None  # where inserted words start that the next token must hold
    matcher = SequenceMatcher(None, old, [typed[start:end] for start, end in new], autojunk=False)
    for _, first, last, new_first, new_last in matcher.get_opcodes():
        words = new[new_first:new_last]
        if first == last:
            is_next_roomier = 0 < first < len(old) and len(old[first - 1]) == 1 < len(old[first])
            if first and not is_next_roomier:
                found[-1] = found[-1][0], words[-1][1]
            else:
                waiting = words[0][0]
            continue
        if not words:
            words = [(0, 0)] * (last - first)
        elif len(words) != last - first:
            words = _by_letters(old[first:last], typed, words[0][0], words[-1][1])
        found += [(words[0][0] if waiting is None else waiting, words[0][1]), *words[1:]]
        waiting = None
    return found


def _by_letters(old: list[str], typed: str, start: int, end: int) -> list[Range]:
    """For words that are joined or split, whose tokens cannot be paired."""
    old_letters = [_LETTER.findall(word) for word in old]
    new = list(_LETTER.finditer(typed, start, end))
    flat = [letter for word in old_letters for letter in word]
    places: list[int] = []  # for each old letter, the new one that it starts at
    matcher = SequenceMatcher(None, flat, [letter[0] for letter in new], autojunk=False)
    for _, first, last, new_first, new_last in matcher.get_opcodes():
        places += [min(new_first + step, new_last) for step in range(last - first)]
    places.append(len(new))
    edges = [0, *(places[count] for count in accumulate(map(len, old_letters)))]
    return [(new[a].start(), new[b - 1].end()) if a < b else (0, 0) for a, b in pairwise(edges)]


def with_line_end(original: str, word: str) -> str:
    """A corrected word, hyphenated where the original is, if its letters allow that."""
    if word == unhyphenate(original):
        return original
    if not (hyphen := LINE_END_HYPHEN.search(original)):
        return word
    tail = unhyphenate(original[hyphen.end() :])
    place = len(word) - len(tail) if word.endswith(tail) else hyphen.start()
    parted = word[:place] + hyphen[0] + word[place:]
    return parted if 0 < place < len(word) and len(tokenise(parted)[0]) == 1 else word


def pieces(original: str, wording: str, *, part_signs: bool) -> list[tuple[int, str]]:
    """Where to cut a token that now holds several words, and the words. Each needs a letter to stand on.

    A word that was run together with another gets its own letters, and an inserted word borrows one.
    """
    if part_signs:
        edges = tokenise(wording)[1].tolist()[:-1]
    else:
        edges = [space.start() for space in regex.finditer(" ", wording)]
    words = [wording[start:end] for start, end in pairwise([0, *edges, len(wording)])]
    letters = [found.start() for found in _LETTER.finditer(original) if found[0][0].isalnum()]
    if original[:1].isalnum() and len(letters) > 1:
        if len(words) > len(letters):
            words[len(letters) - 1 :] = ["".join(words[len(letters) - 1 :])]
    else:
        words, letters = [wording], [0]
    plain = unhyphenate(original)
    likeness = [SequenceMatcher(None, plain, word.strip()).ratio() for word in words]
    main = likeness.index(max(likeness))
    sizes = [len(_LETTER.findall(word)) if word.strip() in plain else 1 for word in words]
    sizes[main] = 1
    if sum(sizes) > len(letters) or words[main].strip() == plain:
        sizes = [1] * len(words)
    sizes[main] += len(letters) - sum(sizes)
    bare = words[main].lstrip()
    words[main] = words[main].removesuffix(bare) + with_line_end(original, bare)
    return [(letters[count], word) for count, word in zip(accumulate([0, *sizes]), words, strict=False)]
