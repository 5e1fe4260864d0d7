"""The tags around a piece's text. Few kinds of piece occur, so each is worked out once."""

from functools import lru_cache

from corpus_io.dictionary import vocabulary as ours
from corpus_io.dictionary.entry import Part
from corpus_io.dictionary.pieces import Mark
from corpus_io.dictionary.vocabulary import ENDINGS, GROUPING
from corpus_io.layer import LANGUAGE, STRUCTURE
from corpus_io.markers import BREAKS
from corpus_io.runs import NO_LABEL
from corpus_io.tei.origins import attributes_for
from corpus_io.writers.xml_text import attributes, language_code

# By role: the element that holds a piece's text, and its type.
_ELEMENTS = {
    **dict.fromkeys(("formlem", "cittrans", *ENDINGS), ("orth", "")),
    **{role: (role, "") for role in ("def", "pron", "etym", "note", "bibl", "pc")},
    **{role: ("pc", role) for role in BREAKS},
    "pos": ("gramGrp", ""),
    "citex": ("quote", ""),
    "hint": ("usg", "hint"),
    "xr": ("lbl", ""),
    "ref": ("ref", "entry"),
    "num": ("lbl", "senseNum"),
    "abbr": ("lbl", "abbr"),
    NO_LABEL: ("seg", ours.UNLABELLED),
}
_NOT_TOLD_BY_ELEMENT = {*ENDINGS, *BREAKS} - {"infl"}
_CLOSED_TO_PHRASES = (Part.ENTRY, Part.EQUIVALENT, Part.EXAMPLE)  # in P5
_KINDS_REMEMBERED = 50_000


def shares_resp(structure: Mark, language: Mark) -> bool:
    """Whether the language can go on the label's element: one `resp` must be true of both."""
    return bool(language.label) and (language.origin == structure.origin or not structure.label)


def _stating(marks: list[Mark], language: str, pointers: list[str]) -> dict[str, str]:
    """`resp` and `cert` speak of all that an element states. `ana` holds what TEI has no word for."""
    code = language and language_code(language)
    if code != language:
        pointers = [*pointers, ours.pointer(LANGUAGE, language)]
    trust = [(mark.origin, mark.confidence) for mark in marks if mark.label]
    return {"xml:lang": code, "ana": " ".join(pointers), **(attributes_for(*min(trust)) if trust else {})}


@lru_cache(maxsize=_KINDS_REMEMBERED)
def language_attributes(language: Mark) -> str:
    return attributes(_stating([language], language.label, [])) or ' xml:lang=""'


def origin_attributes(structure: Mark) -> str:
    return attributes({"type": ours.ORIGIN, **_stating([structure], NO_LABEL, [])})


def _wrapper(role: str, name: str, parent: Part | None, is_lex0: bool) -> tuple[str, str]:
    if role in ENDINGS:
        implied = "".join(f'<gram type="{kind}" value="{value}"/>' for kind, value in ENDINGS[role].items())
        return '<form type="inflected">' + (implied and f"<gramGrp>{implied}</gramGrp>"), "</form>"
    if name in ("orth", "pron") and parent not in (Part.LEMMA, Part.VARIANT):
        return "<form>", "</form>"
    if name in ("seg", "lbl") and parent in _CLOSED_TO_PHRASES and not is_lex0:
        return "<dictScrap>", "</dictScrap>"
    return "", ""


@lru_cache(maxsize=_KINDS_REMEMBERED)
def tags(
    role: str,
    structure: Mark,
    language: Mark,
    override: str,
    parent: Part | None,
    is_sign: bool,
    is_lex0: bool,
) -> tuple[str, str]:
    """All before the text but its last `>`, and all after it. A sign is punctuation free of markup."""
    name, kind = _ELEMENTS[role]
    names_label = structure.label != role or role in _NOT_TOLD_BY_ELEMENT
    if name == "pc" and (not is_sign or (role == "pc" and language.label)):
        name, names_label = "seg", True
    elif not role and is_sign:
        name = "pc"
    elif parent == Part.TRANSLATION:
        name = "quote"
    if parent == Part.ENTRY:
        kind = "homNum" if role == "num" else kind
        name = "note" if name == "seg" and is_lex0 else name
    pointers = [ours.pointer(STRUCTURE, structure.label)] if names_label else []
    pointers += [ours.pointer(GROUPING, override)] if override else []
    values = attributes({"type": kind, **_stating([structure, language], language.label, pointers)})
    before, after = _wrapper(role, name, parent, is_lex0)
    return f"{before}<{name}{values}", f"</{name}>{after}"
