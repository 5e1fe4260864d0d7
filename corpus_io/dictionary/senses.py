"""The first step of grouping: divide an entry's pieces among its senses and related entries."""

import re

from corpus_io.dictionary.entry import Entry, Group, Part
from corpus_io.dictionary.pieces import Piece
from corpus_io.dictionary.vocabulary import ENDINGS, Grouping
from corpus_io.runs import NO_LABEL, Origin

_MEANINGS = frozenset(("cittrans", "def", "citex"))
_REMARKS = frozenset(("hint", "abbr", "xr", "ref", NO_LABEL))
# The roles that tell where a hint or a remark before them belongs.
_DECISIVE = _MEANINGS | {*ENDINGS, "formlem", "pos", "pron", "num"}
_FULL_STOP = re.compile("[.;—–§¶‖]")
_OPENING_SIGNS = "([{⟨„«¿¡§¶‖"
_NUMBER = re.compile(r"\d+|[^\W\d_]+")


def holds_full_stop(signs: list[Piece]) -> bool:
    return any(_FULL_STOP.search(sign.text) for sign in signs)


def _number_of(piece: Piece) -> str:
    found = _NUMBER.search(piece.text)
    return found[0] if found else ""


def _series(number: str, before: list[str]) -> str:
    """The series of a sense number, named by its first member. After (h), (i) is a letter."""
    if not number.isalpha():
        return "1"
    series = "α" if "α" <= number.lower() <= "ω" else "a"
    if set(number.lower()) <= set("ivx") and chr(ord(number[0]) - 1) not in before:
        series = "i"
    return series.upper() if number.isupper() else series


class _Open:
    """An entry or a sense that can still take pieces."""

    __slots__ = ("group", "roles", "series")

    def __init__(self, group: Group) -> None:
        self.group = group
        self.roles: set[str] = set()  # of its own pieces
        self.series = ""


class _Outline:
    def __init__(self, entry: Entry) -> None:
        self.open = [_Open(entry)]
        self.entry_depth = 1  # how many of `open` reach to the innermost entry
        self.signs: list[Piece] = []  # punctuation waits until the next piece shows what ends here
        self.previous: Piece | None = None
        self.follows_edition = any(
            piece.grouping.label and piece.grouping.origin == Origin.SOURCE for piece in entry.flat
        )

    def add(self, piece: Piece, upcoming: str) -> None:
        """`upcoming` is the next decisive role in the entry."""
        choice = piece.grouping.label
        if piece.is_punctuation and not choice:
            self.signs.append(piece)
            return
        if not choice:
            self._follow_rules(piece, upcoming)
        elif choice == Grouping.ENTRY:
            self._turn(1, Part.ENTRY)
        elif choice == Grouping.SENSE:
            self._turn(self.entry_depth, Part.SENSE)
        elif choice == Grouping.SUBSENSE:
            self._turn(self.entry_depth + 1, Part.SENSE)
        if len(self.open) == self.entry_depth and piece.role in _MEANINGS:
            self._turn(self.entry_depth, Part.SENSE)
        current = self.open[-1]
        if piece.role == "num" and not current.series and len(self.open) > self.entry_depth:
            current.group.number = _number_of(piece)
            current.series = _series(current.group.number, [self._last_number()])
        self.flush()
        current.group.children.append(piece)
        if not piece.is_punctuation:
            current.roles.add(piece.role)
            self.previous = piece

    def flush(self) -> None:
        if self.signs:
            self.open[-1].group.children += self.signs
            self.signs.clear()

    def _last_number(self) -> str:
        """That of the sense before the current one."""
        siblings = reversed(self.open[-2].group.children[-2:-1])
        return next((sibling.number for sibling in siblings if isinstance(sibling, Group)), "")

    def _turn(self, depth: int, kind: Part | None = None) -> None:
        """End all but the outer `depth` groups, which take their final punctuation, and open another."""
        openers = (place for place, sign in enumerate(self.signs) if sign.text[0] in _OPENING_SIGNS)
        closing = slice(next(openers, None))
        self.open[-1].group.children += self.signs[closing]
        del self.signs[closing], self.open[depth:]
        self.entry_depth = 2 if kind == Part.ENTRY else min(self.entry_depth, depth)
        if kind:
            group = Group(kind)
            self.open[-1].group.children.append(group)
            self.open.append(_Open(group))

    def _follow_rules(self, piece: Piece, upcoming: str) -> None:
        role, current = piece.role, self.open[-1]
        in_sense = len(self.open) > self.entry_depth
        if role == "etym" and in_sense and not upcoming:
            self._turn(self.entry_depth)
        elif self.follows_edition:
            return
        elif role == "num":
            # A number before the headword counts homographs. An empty sense takes its number itself.
            is_homograph = upcoming == "formlem" and not in_sense and "formlem" not in current.roles
            if not is_homograph and (current.roles or not in_sense):
                self._open_numbered(_number_of(piece))
        elif not in_sense:
            is_remark = role in _REMARKS and "formlem" in current.roles
            if is_remark and (upcoming in _MEANINGS or not upcoming):
                self._turn(self.entry_depth, Part.SENSE)
        elif role == "formlem":
            if upcoming != "num" and self._after_full_stop():
                self._turn(1, Part.ENTRY)
        elif (
            role in ("hint", "pos", "def") and not current.series and self._opens_unnumbered(piece, upcoming)
        ):
            self._turn(len(self.open) - 1, Part.SENSE)

    def _open_numbered(self, number: str) -> None:
        series = _series(number, [held.group.number for held in self.open])
        depths = range(self.entry_depth, len(self.open))
        peer = next((depth for depth in depths if self.open[depth].series == series), None)
        if peer:
            self._turn(peer, Part.SENSE)
        elif self.open[-1].series:
            self._turn(len(self.open), Part.SENSE)
        else:
            # After a related entry, any number but the first goes on with the main entry's senses.
            self._turn(self.entry_depth if number == series else 1, Part.SENSE)

    def _after_full_stop(self) -> bool:
        previous = self.previous
        ends_in_one = bool(previous and previous.text.endswith((".", ";")))
        return ends_in_one or holds_full_stop(self.signs)

    def _opens_unnumbered(self, piece: Piece, upcoming: str) -> bool:
        role, roles = piece.role, self.open[-1].roles
        before = self.previous.role if self.previous else NO_LABEL
        if role == "hint":
            fits = upcoming in ("cittrans", "def") and before != "hint" and not roles.isdisjoint(_MEANINGS)
        elif role == "pos":
            fits = upcoming == "def" and before in ("def", "citex", "bibl")
        else:
            fits = role == "def" and role in roles and before in ("def", "citex", "bibl")
            fits = fits and piece.text[0].isupper()
        return fits and self._after_full_stop()


def divide(entry: Entry) -> None:
    """Give the entry its senses and related entries, each with its pieces as children."""
    upcoming, roles = NO_LABEL, []
    for piece in reversed(entry.flat):
        roles.append(upcoming)
        if piece.role in _DECISIVE:
            upcoming = piece.role
    outline = _Outline(entry)
    for piece, role in zip(entry.flat, reversed(roles), strict=True):
        outline.add(piece, role)
    outline.flush()
