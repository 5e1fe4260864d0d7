"""The check that an export has lost no text. It reads the finished file, and so trusts no writer."""

import re
from xml.parsers import expat

import numpy as np

from corpus_io.document import Document
from corpus_io.errors import file_error
from corpus_io.runs import spread
from corpus_io.tokens import SPACE, Flags, character_classes, code_points
from corpus_io.writers.xml_text import escape

_SHOWN = 30
_SIC = re.compile(rb"<sic>.*?</sic>", re.DOTALL)


def _text_of_body(xml: bytes) -> str:
    """With the corrected side of each <choice>."""
    xml = _SIC.sub(b"", xml)
    parts: list[str] = []
    parser = expat.ParserCreate()
    parser.buffer_text = True
    body = xml.index(b"<body>")
    parser.Parse(xml[:body], False)
    parser.CharacterDataHandler = parts.append
    parser.Parse(xml[body:], True)
    return "".join(parts)


def check_complete(document: Document, xml: bytes, omitted: Flags) -> None:
    """Raise unless the body has each character that is not omitted, in order. White space may differ."""
    is_due = character_classes(document.text) != SPACE
    is_due[spread(document.starts[omitted], document.ends[omitted])[0]] = False
    offsets = np.flatnonzero(is_due)
    try:
        body = _text_of_body(xml)
    except expat.ExpatError as error:
        raise file_error(document.source.path, f"was not exported: the XML is malformed ({error})") from error
    due, written = code_points(document.text)[offsets], code_points(body)[character_classes(body) != SPACE]
    shared = min(len(due), len(written))
    faults = (
        place
        for place in np.flatnonzero(due[:shared] != written[:shared]).tolist()
        if escape(chr(due[place])) != chr(written[place])  # a control character has a stand-in
    )
    fault = next(faults, None if len(due) == len(written) else shared)
    if fault is not None:
        offset = int(offsets[fault]) if fault < len(offsets) else len(document.text)
        near = " ".join(document.text[max(offset - _SHOWN, 0) : offset + _SHOWN].split())
        cause = f'was not exported: a fault in Antiqua would lose or change text near "{near}".'
        raise file_error(document.source.path, cause)
