"""An entry as a tree whose leaves, in order, are all of its pieces."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from corpus_io.dictionary.pieces import Piece


class Part(StrEnum):
    ENTRY = "entry"
    SENSE = "sense"
    LEMMA = "lemma"  # a headword with its endings and pronunciation
    VARIANT = "variant"
    EQUIVALENT = "translationEquivalent"  # with its own endings and grammar
    EXAMPLE = "example"  # with its sources and translations
    TRANSLATION = "translation"  # of an example
    REFERENCE = "related"


@dataclass(slots=True, eq=False)
class Group:
    kind: Part
    children: "list[Group | Piece]" = field(default_factory=list)
    number: str = ""  # of a sense, without its punctuation

    def pieces(self) -> Iterator[Piece]:
        for child in self.children:
            if isinstance(child, Piece):
                yield child
            else:
                yield from child.pieces()

    def groups(self, *kinds: Part) -> Iterator["Group"]:
        """The groups of these kinds at any depth, in order."""
        for child in self.children:
            if isinstance(child, Group):
                if child.kind in kinds:
                    yield child
                yield from child.groups(*kinds)

    def piece(self, role: str) -> Piece | None:
        """Its first own piece with this role."""
        return next((c for c in self.children if isinstance(c, Piece) and c.role == role), None)

    @property
    def headword(self) -> Piece | None:
        lemmas = (c for c in self.children if isinstance(c, Group) and c.kind == Part.LEMMA)
        return next((lemma.piece("formlem") for lemma in lemmas), None)


@dataclass(slots=True, eq=False)
class Entry(Group):
    """A main entry. Its related entries are groups inside it."""

    first: int = 0
    last: int = 0
    flat: list[Piece] = field(default_factory=list)  # all of its pieces
