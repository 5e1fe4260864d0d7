"""Which label of the general scheme an element of a TEI entry gives to its text."""

from corpus_io.dictionary.vocabulary import UNLABELLED, pointed_label
from corpus_io.layer import STRUCTURE
from corpus_io.runs import NO_LABEL
from corpus_io.tei.tree import Element


def _table(**names_by_label: str) -> dict[str, str]:
    return {name: label for label, names in names_by_label.items() for name in names.split()}


# These hold other elements. Their own text is loose: mere punctuation, or whatever was left unmarked.
_CONTAINERS = {
    **dict.fromkeys(("entry", "entryFree", "hom", "re"), NO_LABEL),
    **_table(**{"def": "sense dictScrap"}, xr="xr", citex="cit eg", cittrans="trans"),
}
_ANYWHERE = _table(
    **{"def": "def"},
    pos="gramGrp gram pos gen number case per tns mood subc",
    infl="iType itype",
    pron="pron hyph syll stress",
    cittrans="tr",
    bibl="bibl biblStruct listBibl",
    hint="usg colloc",
    etym="etym",
    note="note",
    ref="ref",
    pc="pc",
)
# Inside a definition or a quotation these are only part of the wording.
_IN_LOOSE_TEXT = _table(
    citex="quote q", cittrans="gloss", hint="lbl label lang", num="num", abbr="abbr", bibl="author biblScope"
)
_INFLECTED = ("infl", "ending")
_TRANSLATED = ("trans", "equiv")
_NUMBERED = ("num", "sense", "hom")
# What stands inside these belongs to them, apart from the labels listed.
_CLOSED = {"etym": ("ref", "xr"), "note": ("ref", "xr", "bibl"), "bibl": ()}


def label_of(element: Element, outer: str, outer_is_loose: bool) -> tuple[str, bool] | None:
    """The label and whether it is loose, or None where the text keeps the label around it."""
    attributes = element.attributes
    if (named := pointed_label(attributes, STRUCTURE)) is not None:
        return named, False
    if attributes.get("type") == UNLABELLED:
        return NO_LABEL, False
    found = _by_name(element, outer, outer_is_loose)
    if found and outer in _CLOSED and found[0] not in _CLOSED[outer]:
        return None
    # A <gramGrp> is one span, however many parts it has.
    return None if found == (outer, False) and not outer_is_loose else found


def _by_name(element: Element, outer: str, outer_is_loose: bool) -> tuple[str, bool] | None:
    name, kind = element.name, element.attributes.get("type", "").lower()
    if name in ("form", "orth"):
        inherited = outer if outer in ("cittrans", "infl") else "formlem"
        return "infl" if kind.startswith(_INFLECTED) else inherited, name == "form"
    if name == "cit" and kind.startswith(_TRANSLATED):
        return "cittrans", True
    if name in _CONTAINERS:
        return _CONTAINERS[name], True
    if name == "ref" and (kind.startswith("bibl") or "osisRef" in element.attributes):
        return "bibl", False
    if name == "pc" and element.attributes.get("force") == "weak":
        return None
    if name in _ANYWHERE:
        return _ANYWHERE[name], False
    if not outer_is_loose:
        return None
    if name == "lbl" and (kind.startswith(_NUMBERED) or kind == "abbr"):
        return "abbr" if kind == "abbr" else "num", False
    if (name, outer) in (("lbl", "xr"), ("lbl", "infl"), ("quote", "cittrans"), ("q", "cittrans")):
        return outer, False
    if name == "foreign" and element.parent and element.parent.name == "sense":
        return "citex", False
    return (_IN_LOOSE_TEXT[name], False) if name in _IN_LOOSE_TEXT else None
