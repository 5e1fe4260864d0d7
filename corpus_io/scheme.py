"""Label schemes: names, keys, colours, help and TEI mapping, kept as TOML."""

import re
import string
import tomllib
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

import resources
from corpus_io.atomic import write_atomically
from corpus_io.document import Document, Kind
from corpus_io.errors import file_error, naming_file
from corpus_io.folders import site_folder
from corpus_io.languages import name_of
from corpus_io.layer import LANGUAGE, STRUCTURE, Layer
from corpus_io.runs import NO_LABEL, Origin, Runs

FORMAT = 1
BUNDLED = resources.FOLDER / "schemes"
# From Paul Tol's and Okabe and Ito's sets, which stay apart for colour-blind readers.
SPARE_COLOURS = ("#66ccee", "#ee6677", "#228833", "#332288", "#ccbb44", "#882255", "#0072b2", "#d55e00")
_SINGLE_KEYS = [*string.ascii_uppercase, *"1234567890"]
KEYS = [*_SINGLE_KEYS, *(f"Space, {key}" for key in _SINGLE_KEYS)]

Renames = Mapping[tuple[str, str], str]  # from a layer and an old name to the new name


@dataclass(frozen=True)
class Label:
    layer: str
    name: str
    title: str = ""
    key: str = ""  # a letter or a digit, alone or after "Space, "
    colour: str = ""
    help: str = ""
    tei: str = ""  # for structure: the label of the general scheme that this one is exported as
    formerly: tuple[str, ...] = ()  # labels that were renamed to this one, or merged into it


@dataclass(frozen=True)
class Scheme:
    name: str
    labels: tuple[Label, ...]

    def of_layer(self, layer: str) -> list[Label]:
        return [label for label in self.labels if label.layer == layer]

    def exported_as(self, general: str) -> list[str]:
        """What this scheme calls a structure label of the general one."""
        return [label.name for label in self.of_layer(STRUCTURE) if label.tei == general]

    def find(self, layer: str, name: str) -> Label | None:
        return next((label for label in self.labels if (label.layer, label.name) == (layer, name)), None)

    def including(self, labels: Iterable[Label]) -> "Scheme":
        """With those of these labels that it lacks, each given a free key and a colour if it needs one."""
        scheme = self
        for label in labels:
            if not scheme.find(label.layer, label.name):
                scheme = replace(scheme, labels=(*scheme.labels, scheme._completed(label)))
        return scheme

    def _completed(self, label: Label) -> Label:
        peers = self.of_layer(label.layer)
        taken = {peer.key for peer in peers}
        wishes = (label.key, *label.name.upper()[:3], *KEYS)
        # Each name has its own first choice, so its colour seldom depends on which labels came before it.
        own = zlib.crc32(label.name.encode(errors="replace")) % len(SPARE_COLOURS)
        colours = SPARE_COLOURS[own:] + SPARE_COLOURS[:own]
        return replace(
            label,
            title=label.title or (name_of(label.name) if label.layer == LANGUAGE else label.name),
            key=next((key for key in wishes if key in KEYS and key not in taken), ""),
            colour=label.colour or min(colours, key=[peer.colour for peer in peers].count),
            tei=label.tei or (label.name if label.layer == STRUCTURE else ""),
        )

    def renames_from(self, older: "Scheme") -> Renames:
        """Labels that this scheme lacks go to one with which they share a name, past or present."""
        heirs = {(label.layer, name): label.name for label in self.labels for name in label.formerly}
        own = {(label.layer, label.name): label.name for label in self.labels}
        known = heirs | own
        for label in older.labels:
            for name in label.formerly:
                if heir := known.get((label.layer, name)):
                    heirs.setdefault((label.layer, label.name), heir)
        return {old: new for old, new in heirs.items() if old not in own}

    def as_data(self) -> dict[str, Any]:
        labels = [asdict(label) | {"formerly": list(label.formerly)} for label in self.labels]
        given = [{key: value for key, value in fields.items() if value} for fields in labels]
        return {"format": FORMAT, "name": self.name, "labels": given}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Scheme":
        """Raises ValueError, with a cause that a user can read."""
        if data.get("format", FORMAT) != FORMAT:
            raise ValueError("comes from a newer Antiqua. Update to open it.")
        try:
            labels = [Label(**fields) for fields in data["labels"]]
        except (KeyError, TypeError) as error:
            raise ValueError("needs [[labels]] tables, each with a layer and a name") from error
        for label in labels:
            *values, formerly = vars(label).values()
            if not isinstance(formerly, list | tuple):
                raise ValueError(f'gives "{label.name}" former names that are not a list')
            if not label.name or not all(isinstance(value, str) for value in (*values, *formerly)):
                raise ValueError("has a label with no name, or with a value that is not text")
            if label.layer not in (LANGUAGE, STRUCTURE):
                raise ValueError(f'puts "{label.name}" in a layer that is neither "language" nor "structure"')
            if label.colour and not re.fullmatch("#[0-9a-fA-F]{6}", label.colour):
                raise ValueError(f'gives "{label.name}" a colour that is not of the form #rrggbb')
        labels = [replace(label, formerly=tuple(filter(None, label.formerly))) for label in labels]
        return cls(str(data.get("name", "")), ()).including(labels)


def read_scheme(path: Path) -> Scheme:
    with naming_file(path, "read"):
        data = path.read_bytes()
    try:
        return Scheme.from_data(tomllib.loads(data.decode("utf-8-sig")))
    except (ValueError, RecursionError) as error:
        raise file_error(path, f"is not a usable scheme: {error}") from error


def write_scheme(scheme: Scheme, path: Path) -> None:
    import tomli_w

    write_atomically(path, tomli_w.dumps(scheme.as_data()).encode())


@cache
def bundled_scheme(name: str) -> Scheme:
    return read_scheme(BUNDLED / f"{name}.toml")


@cache
def _default_scheme(kind: Kind, site: Path) -> Scheme:
    if (path := site / f"{kind}.toml").exists():
        return read_scheme(path)
    languages = bundled_scheme("languages")
    return bundled_scheme("general").including(languages.labels) if kind == Kind.DICTIONARY else languages


def chosen_scheme(document: Document) -> Scheme:
    """The scheme in `settings["scheme"]`, or the default."""
    if chosen := document.settings.get("scheme"):
        return Scheme.from_data(chosen)
    return _default_scheme(document.kind, site_folder())


def scheme_of(document: Document) -> Scheme:
    """The chosen scheme, widened to every label that the document has."""
    known = (
        bundled_scheme("languages").labels + bundled_scheme("general").labels + bundled_scheme("paper").labels
    )
    looks = {(label.layer, label.name): label for label in reversed(known)}
    return chosen_scheme(document).including(
        looks.get((layer, name), Label(layer, name))
        for layer in (LANGUAGE, STRUCTURE)
        if layer in document.layers
        for name in document.layers[layer].names
        if name != NO_LABEL
    )


def with_current_names(document: Document, runs: Runs) -> Runs:
    """Labels from a model, or from earlier days, under the names that the scheme has given them since."""
    labels = (document.settings.get("scheme") or {}).get("labels", ())
    own = [label for label in labels if label["layer"] == runs.layer]
    heirs = {name: label["name"] for label in own for name in label.get("formerly", ())}
    heirs |= {label["name"]: label["name"] for label in own}
    return replace(runs, names=tuple(heirs.get(name, name) for name in runs.names))


def follow_scheme(document: Document, older: Scheme) -> None:
    """Rename the predictions, which no edit holds, and forget the names that are no longer in use."""
    scheme = chosen_scheme(document)
    renames = scheme.renames_from(older)
    for name in document.layers.keys() & {LANGUAGE, STRUCTURE}:
        old, new = document.layers[name], Layer(0)
        new.cells = old.cells.copy()
        heirs = np.array([*(old.number(renames.get((name, each), each)) for each in old.names[:]), -1])
        labels = np.where(old.origin == Origin.PREDICTED, heirs[old.label], old.label)
        uses = np.bincount(labels, minlength=len(old.names)).tolist()
        kept = (
            new.number(each) if count or each == NO_LABEL or scheme.find(name, each) else -1
            for each, count in zip(old.names, uses, strict=True)
        )
        numbers, seconds = np.array([*kept, -1]), heirs[old.runner_up]
        new.label[:], new.runner_up[:] = numbers[labels], np.where(seconds == labels, -1, numbers[seconds])
        document.layers[name] = new
