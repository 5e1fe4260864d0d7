"""Lines that belong to the printed page and not to any entry.

Losing real text is worse than keeping a running head, so every rule here asks for a pattern that recurs.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from corpus_io.tokens import Flags
from models.entries.lines import Lines

_LONGEST_HEAD = 70
_SHORTEST_PAGE, _LONGEST_PAGE = 300, 15_000  # characters
_FEWEST_PAGES = 3
_MOST_LOST_PAGES = 6
_WORDS = r"[^\d:()]+"
_FOLIO = re.compile(rf"[-–—\[( ]*(\d{{1,4}})[-–—\]) ]*|(?:{_WORDS}\s)?(\d{{1,4}})(?:\s{_WORDS})?")
_LETTER_HEADING = regex.compile(r"[-–—=* ]*(\p{Lu})\p{M}*(?:,? ?\p{Ll}\p{M}*)?\.?[-–—=* ]*")
_GUIDE_LETTERS = 4


def _patterns(texts: list[str]) -> tuple[list[str], list[str]]:
    """Each line less its numbers, and its signature: what running heads share though their words change."""
    wordings = re.sub(r"\d+", "9", "".join(f"{' '.join(text.split())}\n" for text in texts))
    signatures = wordings.translate({ord(character): _case(character) for character in set(wordings)})
    signatures = re.sub(f"A{{{_GUIDE_LETTERS + 1},}}", "W", re.sub("aa+", "a", signatures))
    return wordings.split("\n")[:-1], signatures.split("\n")[:-1]


def _case(character: str) -> str:
    if unicodedata.combining(character):
        return ""
    return "A" if character.isupper() else "a" if character.isalpha() else character


class _Folio(NamedTuple):
    line: int
    offset: int
    number: int
    has_words: bool


def _page_numbers(lines: Lines, short: list[int]) -> list[int]:
    """Lines whose numbers count up at even distances through much of the text."""
    folios = [
        _Folio(line, int(lines.starts[line]), int(match[1] or match[2]), not match[1])
        for line in short
        if (match := _FOLIO.fullmatch(lines.texts[line]))
    ]
    chained, page = _counting_up(folios)
    # Citations end in numbers too, and a few of them count up by chance.
    totals, hits = (Counter(folio.has_words for folio in group) for group in (folios, chained))
    chained = [folio for folio in chained if hits[folio.has_words] > 0.3 * totals[folio.has_words]]
    # Senses are numbered, but their numbers start again and again.
    is_varied = 3 * len({folio.number for folio in chained}) > len(chained)
    if is_varied and 4 * len(chained) * page > lines.ends[-1]:
        return [folio.line for folio in chained]
    # Numbers beside words may have hidden those that stand alone.
    alone = [folio.line for folio in folios if not folio.has_words]
    return _page_numbers(lines, alone) if len(alone) < len(folios) else []


def _counting_up(folios: list[_Folio]) -> tuple[list[_Folio], float]:
    """The folios that form chains, and the size of a page."""
    latest: dict[int, _Folio] = {}
    links = []
    for folio in folios:
        for step in range(1, _MOST_LOST_PAGES + 1):
            if earlier := latest.get(folio.number - step):
                links.append((earlier, folio, step, (folio.offset - earlier.offset) / step))
        latest[folio.number] = folio
    sizes = [size for _, _, step, size in links if step <= 2 and _SHORTEST_PAGE <= size <= _LONGEST_PAGE]
    page = float(np.median(sizes or [0]))
    pairs = [(earlier, later) for earlier, later, _, size in links if 0.6 * page <= size <= 1.5 * page]
    lengths = dict.fromkeys(folios, 1)
    for earlier, later in pairs:
        lengths[later] = max(lengths[later], lengths[earlier] + 1)
    for earlier, later in reversed(pairs):
        lengths[earlier] = max(lengths[earlier], lengths[later])
    return [folio for folio in folios if lengths[folio] >= _FEWEST_PAGES], page


def _repeated_heads(lines: Lines, wordings: dict[int, str]) -> list[int]:
    """Lines that say the same, a page apart."""
    places = defaultdict(list)
    for line, wording in wordings.items():
        places[wording].append(line)
    heads = []
    for wording, same in places.items():
        if len(same) > 2 * _FEWEST_PAGES and sum(map(str.isalpha, wording)) > _GUIDE_LETTERS:
            low, middle, high = np.quantile(np.diff(lines.starts[same]), [0.15, 0.5, 0.85])
            if middle >= _SHORTEST_PAGE and high < 1.3 * low:
                heads += same
    return heads


def _heads_at_page_edges(lines: Lines, signatures: dict[int, str], known: list[int]) -> list[int]:
    """Lines of a pattern that is common where pages turn, and rare elsewhere."""
    turns = np.flatnonzero(lines.opens_page).tolist()
    edges = {line + step for line in known for step in (-1, 0, 1)} | {*turns} | {line - 1 for line in turns}
    at_edges = Counter(signatures[line] for line in edges if line in signatures)
    everywhere = Counter(signatures.values())
    enough = max(_FEWEST_PAGES, 0.1 * max(len(known), len(turns)))
    share = {
        signature: count / everywhere[signature] for signature, count in at_edges.items() if count >= enough
    }
    chance = len(edges) / len(lines)
    return [
        line
        for line, signature in signatures.items()
        if share.get(signature, 0) > min(0.9, max(0.3, 4 * chance))
        # Away from a known edge, only guide letters are safe to take.
        and (line in edges or (signature.isupper() and "A" in signature and not signature.strip("A9 ")))
    ]


def _letter_headings(lines: Lines, keys: NDArray[np.str_], short: list[int]) -> list[int]:
    return [
        line
        for line in short
        if _LETTER_HEADING.fullmatch(lines.texts[line])
        and set(keys[line]) == set(keys[line + 1 : line + 2].astype("U1").tolist())
    ]


def _guide_letters(lines: Lines, signatures: dict[int, str]) -> list[int]:
    """Lines of a few capitals, if nearly all are of one length. Headwords on lines of their own are not."""
    lone = {line: signature for line, signature in signatures.items() if signature.strip("A") in ("", "W")}
    counts = Counter(lone.values())
    for signature in ("AA", "AAA", "AAAA"):
        if counts[signature] >= max(2 * _FEWEST_PAGES, 0.8 * len(lone)) and 10 * len(lone) < len(lines):
            return [line for line in lone if lone[line] == signature]
    return []


def _corrected(found: Flags, patterns: dict[int, str], is_fixed: Flags, is_excluded: Flags) -> Flags:
    """Two corrections that agree also hold for the other lines of their pattern."""
    votes: Counter[str] = Counter()
    for line in patterns.keys() & np.flatnonzero(is_fixed).tolist():
        votes[patterns[line]] += 1 if is_excluded[line] else -1
    for line, pattern in patterns.items():
        if abs(votes.get(pattern, 0)) >= 2:
            found[line] = votes[pattern] > 0
    return np.where(is_fixed, is_excluded, found)


def page_furniture(lines: Lines, keys: NDArray[np.str_], is_fixed: Flags, is_excluded: Flags) -> Flags:
    """Page numbers, running heads and letter headings. Where `is_fixed`, `is_excluded` is the truth."""
    is_short = lines.ends - lines.starts <= _LONGEST_HEAD
    short = [
        line
        for line in np.flatnonzero(is_short & ~lines.is_entry).tolist()
        if "," not in lines.texts[line] and ";" not in lines.texts[line]
    ]
    wordings, signatures = (
        dict(zip(short, row, strict=True)) for row in _patterns(lines.texts[short].tolist())
    )
    known = _page_numbers(lines, short) + _repeated_heads(lines, wordings)
    found = np.zeros(len(lines), np.bool_)
    found[known + _heads_at_page_edges(lines, signatures, known)] = True
    found[_guide_letters(lines, signatures) + _letter_headings(lines, keys, short)] = True
    # Too much real text has the signature of a head in small letters, so there only the wording counts.
    patterns = wordings | {line: signature for line, signature in signatures.items() if "a" not in signature}
    return _corrected(found, patterns, is_fixed, is_excluded)
