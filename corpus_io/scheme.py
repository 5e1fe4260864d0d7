"""Label schemes: names, keys, colours, help and TEI mapping, kept as TOML."""

import re
import string
import tomllib
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import resources
from corpus_io.document import Document, Kind
from corpus_io.errors import file_error, naming_file
from corpus_io.folders import site_folder
from corpus_io.languages import name_of
from corpus_io.layer import LANGUAGE, STRUCTURE
from corpus_io.runs import NO_LABEL

FORMAT = 1
BUNDLED = resources.FOLDER / "schemes"
# From Paul Tol's and Okabe and Ito's sets, which stay apart for colour-blind readers.
SPARE_COLOURS = ("#66ccee", "#ee6677", "#228833", "#332288", "#ccbb44", "#882255", "#0072b2", "#d55e00")
_SINGLE_KEYS = [*string.ascii_uppercase, *"1234567890"]
_KEYS = [*_SINGLE_KEYS, *(f"Space, {key}" for key in _SINGLE_KEYS)]


@dataclass(frozen=True)
class Label:
    layer: str
    name: str
    title: str = ""
    key: str = ""  # a letter or a digit, alone or after "Space, "
    colour: str = ""
    help: str = ""
    tei: str = ""  # for structure: the label of the general scheme that this one is exported as


@dataclass(frozen=True)
class Scheme:
    name: str
    labels: tuple[Label, ...]

    def of_layer(self, layer: str) -> list[Label]:
        return [label for label in self.labels if label.layer == layer]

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
        wishes = (label.key, *label.name.upper()[:3], *_KEYS)
        return replace(
            label,
            title=label.title or (name_of(label.name) if label.layer == LANGUAGE else label.name),
            key=next((key for key in wishes if key in _KEYS and key not in taken), ""),
            colour=label.colour or min(SPARE_COLOURS, key=[peer.colour for peer in peers].count),
            tei=label.tei or (label.name if label.layer == STRUCTURE else ""),
        )

    def as_data(self) -> dict[str, Any]:
        return {"format": FORMAT, "name": self.name, "labels": [asdict(label) for label in self.labels]}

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
            if not label.name or not all(isinstance(value, str) for value in asdict(label).values()):
                raise ValueError("has a label with no name, or with a value that is not text")
            if label.layer not in (LANGUAGE, STRUCTURE):
                raise ValueError(f'puts "{label.name}" in a layer that is neither "language" nor "structure"')
            if label.colour and not re.fullmatch("#[0-9a-fA-F]{6}", label.colour):
                raise ValueError(f'gives "{label.name}" a colour that is not of the form #rrggbb')
        return cls(str(data.get("name", "")), ()).including(labels)


def read_scheme(path: Path) -> Scheme:
    with naming_file(path, "read"):
        data = path.read_bytes()
    try:
        return Scheme.from_data(tomllib.loads(data.decode("utf-8-sig")))
    except (ValueError, RecursionError) as error:
        raise file_error(path, f"is not a usable scheme: {error}") from error


@cache
def bundled_scheme(name: str) -> Scheme:
    return read_scheme(BUNDLED / f"{name}.toml")


@cache
def _default_scheme(kind: Kind, site: Path) -> Scheme:
    if (path := site / f"{kind}.toml").exists():
        return read_scheme(path)
    languages = bundled_scheme("languages")
    return bundled_scheme("general").including(languages.labels) if kind == Kind.DICTIONARY else languages


def scheme_of(document: Document) -> Scheme:
    """The scheme in `settings["scheme"]` or the default, widened to every label that the document has."""
    if chosen := document.settings.get("scheme"):
        scheme = Scheme.from_data(chosen)
    else:
        scheme = _default_scheme(document.kind, site_folder())
    known = (
        bundled_scheme("languages").labels + bundled_scheme("general").labels + bundled_scheme("paper").labels
    )
    looks = {(label.layer, label.name): label for label in reversed(known)}
    return scheme.including(
        looks.get((layer, name), Label(layer, name))
        for layer in (LANGUAGE, STRUCTURE)
        if layer in document.layers
        for name in document.layers[layer].names
        if name != NO_LABEL
    )
