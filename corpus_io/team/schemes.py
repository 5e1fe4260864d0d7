"""Change the scheme in mid-project. The labels in the text follow in the same edit."""

from dataclasses import replace

import numpy as np

from corpus_io.document import Document, Kind
from corpus_io.edit import Edit
from corpus_io.errors import UserError
from corpus_io.languages import canonical, is_code
from corpus_io.layer import LANGUAGE, STRUCTURE
from corpus_io.runs import UNKNOWN, Origin, Runs
from corpus_io.scheme import Label, Renames, Scheme, scheme_of


def with_label(scheme: Scheme, old: Label | None, new: Label) -> Scheme:
    """Add a label or change one. A label whose key it takes gets its old key, or else a free one."""
    if not old or new.name != old.name:
        new = replace(new, name=_checked_name(scheme, new), formerly=(*old.formerly, old.name) if old else ())

    def making_way(label: Label) -> Label:
        if label.layer != new.layer:
            return label
        key = label.key if label.key != new.key else old.key if old else ""
        return replace(label, key=key, formerly=tuple(name for name in label.formerly if name != new.name))

    new = replace(making_way(new), key=new.key)
    labels = [new if label == old else making_way(label) for label in scheme.labels] + ([] if old else [new])
    # Those without a key come last, so that none is given a key that a later label has.
    completed = Scheme(scheme.name, ()).including(sorted(labels, key=lambda label: not label.key))
    return replace(scheme, labels=tuple(completed.find(each.layer, each.name) or each for each in labels))


def _checked_name(scheme: Scheme, label: Label) -> str:
    name = label.name
    if label.layer == LANGUAGE:
        if not is_code(name):
            raise UserError("A language is named by its code, such as la, fr or gmh.")
        name = canonical(name)
    elif name.split() != [name] or not name.isprintable() or name == UNKNOWN:
        raise UserError("A label needs a short name with no spaces, such as usage.")
    if scheme.find(label.layer, name):
        raise UserError(f"There is a label “{name}” already. To make the two into one, merge them.")
    return name


def without_label(scheme: Scheme, label: Label, heir: Label | None = None) -> Scheme:
    """With an heir, the label is merged into it."""
    labels = (
        replace(each, formerly=(*each.formerly, *label.formerly, label.name)) if each == heir else each
        for each in scheme.labels
        if each != label
    )
    return replace(scheme, labels=tuple(labels))


def rename_labels(document: Document, renames: Renames) -> None:
    """Neighbours whose labels become one stay two spans."""
    for name in document.layers.keys() & {layer for layer, _ in renames}:
        layer = document.layers[name]
        heirs = np.array([layer.number(renames.get((name, each), each)) for each in layer.names[:]])
        labels = heirs[layer.label]
        layer.begins[1:] |= (labels[1:] == labels[:-1]) & (layer.label[1:] != layer.label[:-1])
        layer.label[:] = labels


def adopt(document: Document, scheme: Scheme, name: str) -> Edit:
    """Labels that are in use, and that the scheme neither has nor renames, stay as they are."""
    renames = scheme.renames_from(scheme_of(document))
    if document.kind == Kind.BOOK and document.matrix and (LANGUAGE, document.matrix) in renames:
        raise UserError(f"“{document.matrix}” is the book's main language. Choose another one first.")
    runs: list[Runs] = []
    if renames:
        renamed = document.copy()
        rename_labels(renamed, renames)
        for layer in (LANGUAGE, STRUCTURE):
            if old := document.layers.get(layer):
                is_changed = (old.cells != renamed.layer(layer).cells) & (old.origin > Origin.PREDICTED)
                runs.append(renamed.snapshot(layer, np.flatnonzero(is_changed)))
    return Edit.planned(name, document, runs, settings={"scheme": scheme.as_data()})
