"""What a copy of a project knows: its own steps, those merged into it, and which were taken back.

Every undo and redo of a step is counted as a turn, so a step stands when its turns are even. Of two
copies, the one with more turns has the later word, and the lower count is what they last agreed on.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from corpus_io.edit import Edit
from corpus_io.project.store import FIRST_BOOK, Project


class Deed(NamedTuple):
    """A step, with who made it and when."""

    edit: Edit
    author: str
    made: str
    merge: str = ""  # the id of the edit that merged it in


@dataclass
class Learnt:
    """What one merge has added to a copy's knowledge."""

    deeds: list[Deed] = field(default_factory=list)
    turns: dict[str, int] = field(default_factory=dict)


class Lineage:
    def __init__(self, steps: list[tuple[Deed, Learnt]], turns: dict[str, int]) -> None:
        self.steps, self._own_turns = steps, turns
        self.deeds: dict[str, Deed] = {}
        self.turns = Counter(turns)
        for deed, learnt in steps:
            if learnt.deeds or learnt.turns:
                self.learn(learnt)
            self.deeds[deed.edit.id] = deed

    @classmethod
    def read(cls, project: Project, book: int) -> "Lineage":
        database, learnt, turns = project.database, dict[int, Learnt](), Counter[str]()
        with project.decoding():
            if database.rows("SELECT 1 FROM sqlite_master WHERE name = 'turns'"):
                for holder, id, count in database.rows("SELECT holder, edit, count FROM turns"):
                    counts = learnt.setdefault(holder, Learnt()).turns if holder else turns
                    counts[id] = counts.get(id, 0) + count
                for holder, edit, *rest in database.rows("SELECT * FROM merged_steps ORDER BY rowid"):
                    learnt.setdefault(holder, Learnt()).deeds.append(Deed(Edit.from_json(edit), *rest))
            query = "SELECT id, undone, edit, author, made FROM edits JOIN steps ON step = id WHERE book = ?"
            steps = []
            for step, undone, text, author, made in database.rows(f"{query} ORDER BY step", book):
                edit = Edit.from_json(text)
                turns[edit.id] += (turns[edit.id] + undone) % 2  # a turn from before they were counted
                if not undone:
                    steps.append((Deed(edit, author, made), learnt.get(step, Learnt())))
        return cls(steps, dict(+turns))

    def write(self, project: Project) -> None:
        """Into a new project of one book."""
        with project.revising():
            store_learnt(project, None, Learnt(turns=self._own_turns))
            for deed, learnt in self.steps:
                step = project.record(deed.edit.name, deed.author, {FIRST_BOOK: deed.edit}, deed.made)
                if learnt.deeds or learnt.turns:
                    store_learnt(project, step, learnt)

    def learn(self, learnt: Learnt) -> None:
        self.deeds |= {deed.edit.id: deed for deed in learnt.deeds}
        self.turns |= Counter(learnt.turns)
        # What came with a merge that has been taken back is unknown again.
        for id, deed in list(self.deeds.items()):
            if self.turns[deed.merge] % 2:
                del self.deeds[id]

    def stands(self, id: str) -> bool:
        return id in self.deeds and self.turns[id] % 2 == 0

    def knows(self, id: str) -> bool:
        return id in self.deeds or self.turns[id] % 2 == 1

    def standing(self) -> list[Deed]:
        return [deed for id, deed in self.deeds.items() if self.stands(id)]

    def is_common(self, other: "Lineage", id: str) -> bool:
        return self.knows(id) and other.knows(id) and min(self.turns[id], other.turns[id]) % 2 == 0

    def common_edits(self, other: "Lineage") -> list[Edit]:
        """The edits that lead to the state from which the two copies have parted."""
        deeds = {deed.edit.id: deed for deed in (*self.standing(), *other.standing())}
        common = {id for id in deeds if self.is_common(other, id)}

        def is_in_common_merge(lineage: Lineage, id: str) -> bool:
            while id in lineage.deeds and (id := lineage.deeds[id].merge):
                if id in common:
                    return True
            return False

        return [
            deed.edit
            for id, deed in deeds.items()
            if id in common and not is_in_common_merge(self, id) and not is_in_common_merge(other, id)
        ]

    def news_in(self, other: "Lineage", merge: str) -> Learnt:
        turns = {id: count for id, count in other.turns.items() if count > self.turns[id]}
        deeds = [
            deed._replace(merge=deed.merge or merge)
            for deed in other.standing()
            if deed.edit.id not in self.deeds
            and all(self.turns[id] <= other.turns[id] for id in (deed.edit.id, deed.merge))
        ]
        return Learnt(deeds, turns)


def store_learnt(project: Project, step: int | None, learnt: Learnt) -> None:
    with project.database.transaction() as sql:
        sql.executemany(
            "INSERT INTO turns VALUES (?, ?, ?)", [(step, *each) for each in learnt.turns.items()]
        )
        rows = [(step, deed.edit.to_json(), *deed[1:]) for deed in learnt.deeds]
        sql.executemany("INSERT INTO merged_steps VALUES (?, ?, ?, ?, ?)", rows)
