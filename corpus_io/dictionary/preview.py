"""One entry as formatted text and as TEI, for the side panel."""

from corpus_io.dictionary.entry import Group, Part
from corpus_io.dictionary.grouping import group_entry
from corpus_io.dictionary.lex0 import Lex0Writer
from corpus_io.dictionary.pieces import Piece
from corpus_io.document import Document
from corpus_io.tokens import unhyphenate
from corpus_io.writers.xml_text import escape

_INDENT = 16  # pixels
_LOOKS = {
    **dict.fromkeys(("pos", "hint", "xr", "abbr"), "<small><i>{}</i></small>"),
    **dict.fromkeys(("etym", "note", "pron"), "<small>{}</small>"),
    "formlem": "<big><b>{}</b></big>",
    "num": "<b>{}</b>",
    "cittrans": "<b>{}</b>",
    "citex": "<i>{}</i>",
    "bibl": '<span style="font-variant:small-caps">{}</span>',
    "ref": "<u>{}</u>",
}


def preview(document: Document, first: int, last: int) -> tuple[str, str]:
    """Qt's rich text, and Lex-0. No other entry is read, so the export may differ in ids and targets."""
    entry = group_entry(document, first, last)
    if not entry.flat:
        return "", ""
    writer = Lex0Writer(document, [entry])
    writer.write_passage(entry)
    paragraphs = (
        f'<p style="margin:2px 0 2px {depth * _INDENT}px">{"".join(map(_formatted, pieces)).strip()}</p>'
        for depth, pieces in _lines(entry, 0)
    )
    return "".join(paragraphs), "".join(writer.output)


def _formatted(piece: Piece) -> str:
    text = escape(" ".join(unhyphenate(piece.text).split()))
    shown = _LOOKS.get(piece.role, "{}").format(text)
    if piece.role == "cittrans" and piece.language.label:
        shown += f"<sub>{escape(piece.language.label)}</sub>"
    return " " * piece.is_spaced + shown


def _lines(block: Group, depth: int) -> list[tuple[int, list[Piece]]]:
    """Each sense, related entry and example starts a line of its own depth."""
    lines: list[tuple[int, list[Piece]]] = []
    for child in block.children:
        if isinstance(child, Group) and child.kind in (Part.SENSE, Part.ENTRY):
            lines += _lines(child, depth + 1)
            continue
        is_example = isinstance(child, Group) and child.kind == Part.EXAMPLE and bool(child.piece("citex"))
        trails = isinstance(child, Piece) and child.is_punctuation
        if is_example or not lines or (lines[-1][0] != depth and not trails):
            lines.append((depth + is_example, []))
        lines[-1][1].extend([child] if isinstance(child, Piece) else child.pieces())
    return lines
