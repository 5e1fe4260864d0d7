"""Every change to a document is an edit: a named value that can be reversed and stored."""

import json
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from corpus_io.document import Document
from corpus_io.layer import LAYOUT, PASSAGE_KINDS
from corpus_io.runs import ROW, Runs, spread
from corpus_io.scheme import follow_scheme, scheme_of


@dataclass(frozen=True, eq=False)
class Edit:
    name: str
    before: tuple[Runs, ...] = ()
    after: tuple[Runs, ...] = ()
    cuts: tuple[int, ...] = ()
    joins: tuple[int, ...] = ()
    # None stands for a setting that is absent.
    settings_before: Mapping[str, Any] = field(default_factory=dict)
    settings_after: Mapping[str, Any] = field(default_factory=dict)
    # By this, copies of a project know which edits they have in common.
    id: str = field(default_factory=lambda: secrets.token_hex(8))

    @classmethod
    def planned(
        cls,
        name: str,
        document: Document,
        runs: Iterable[Runs] = (),
        cuts: Iterable[int] = (),
        settings: Mapping[str, Any] | None = None,
    ) -> "Edit":
        """The edit that writes these runs, cuts and settings. The document is not changed yet."""
        after = tuple(each for each in runs if len(each))
        edges = [
            np.array(list(cuts), np.int64),
            *(each.rows[end] for each in after for end in ("start", "end")),
        ]
        return cls(
            name,
            before=tuple(_overwritten_by(document, each) for each in after),
            after=after,
            cuts=tuple(document.cuts_inside_tokens(np.concatenate(edges)).tolist()),
            settings_before={key: document.settings.get(key) for key in settings or {}},
            settings_after=dict(settings or {}),
        )

    def replanned(self, document: Document) -> "Edit":
        """The same edit, for a document that has changed since it was planned."""
        planned = Edit.planned(self.name, document, self.after, self.cuts, self.settings_after)
        return replace(planned, joins=self.joins, id=self.id)

    def reversed(self) -> "Edit":
        return Edit(
            self.name,
            self.after,
            self.before,
            self.joins,
            self.cuts,
            self.settings_after,
            self.settings_before,
        )

    def apply(self, document: Document) -> None:
        old_scheme = scheme_of(document) if "scheme" in self.settings_after else None
        document.cut(self.cuts)
        for runs in self.after:
            document.write(runs)
            if runs.layer == LAYOUT:
                _open_passages_once(document, runs)
        document.join(np.array(self.joins, np.int64))
        for key, value in self.settings_after.items():
            if value is None:
                document.settings.pop(key, None)
            else:
                document.settings[key] = value
        if old_scheme:
            follow_scheme(document, old_scheme)

    @property
    def extent(self) -> tuple[int, int] | None:
        """The characters that it touches, if any."""
        offsets = [*self.cuts, *self.joins]
        for runs in self.after:
            offsets += [int(runs.rows["start"][0]), int(runs.rows["end"][-1])]
        return (min(offsets), max(offsets)) if offsets else None

    def to_json(self) -> str:
        runs = {"before": list(map(_runs_data, self.before)), "after": list(map(_runs_data, self.after))}
        return json.dumps(vars(self) | runs, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Edit":
        data = json.loads(text)
        runs = {side: tuple(map(_runs_from, data[side])) for side in ("before", "after")}
        return cls(**data | runs | {"cuts": tuple(data["cuts"]), "joins": tuple(data["joins"])})


def _open_passages_once(document: Document, runs: Runs) -> None:
    """A model may have split a passage's first word since the edit was planned."""
    firsts, lasts = np.searchsorted(document.starts, (runs.rows["start"], runs.rows["end"]))
    later, _ = spread(np.minimum(firsts + 1, lasts), lasts)
    layout = document.layer(LAYOUT)
    halves = later[document.starts[later] == document.ends[later - 1]]
    layout.label[halves[layout.has(PASSAGE_KINDS, halves)]] = 0


def _overwritten_by(document: Document, runs: Runs) -> Runs:
    firsts = np.searchsorted(document.ends, runs.rows["start"], "right")
    tokens, _ = spread(firsts, np.searchsorted(document.starts, runs.rows["end"]))
    return document.snapshot(runs.layer, np.unique(tokens))


def _runs_data(runs: Runs) -> dict[str, Any]:
    return {"layer": runs.layer, "names": list(runs.names), "rows": runs.rows.tolist()}


def _runs_from(data: dict[str, Any]) -> Runs:
    return Runs(data["layer"], tuple(data["names"]), np.array([tuple(row) for row in data["rows"]], ROW))
