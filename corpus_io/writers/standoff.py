"""Language spans as a TEI file of their own that points into the untouched source."""

from collections.abc import Callable, Iterator
from os import fsencode
from urllib.parse import quote

import numpy as np

from corpus_io.document import Document
from corpus_io.errors import file_error
from corpus_io.languages import name_of
from corpus_io.layer import LANGUAGE
from corpus_io.runs import Span
from corpus_io.source import SourceFormat
from corpus_io.tei import origins, tree
from corpus_io.tei.markup import Markup
from corpus_io.writers.xml_text import attributes, escape, language_code, new_tei


def write_standoff(document: Document) -> bytes:
    source = document.source
    if source.is_ocr or source.format not in (SourceFormat.TEI, SourceFormat.TEXT):
        raise file_error(source.path, "stand-off TEI can point only into TEI or plain text. Export JSONL.")
    pointer = _string_ranges(document, source.markup) if source.markup else _character_range
    address = quote(fsencode(source.path.name))
    spans = list(document.spans(LANGUAGE))
    lines = []
    for span in spans:
        values = {"target": f"{address}#{pointer(span)}", "ana": f"#lang-{language_code(span.label)}"}
        marks = attributes(values | origins.attributes_for(span.origin, span.confidence))
        lines.append(f"    <span{marks}>{escape(document.text[span.start : span.end])}</span>\n")
    languages = "".join(
        f'    <interp xml:id="lang-{code}">{escape(name_of(code))}</interp>\n'
        for code in sorted({language_code(span.label) for span in spans} | {language_code(document.matrix)})
    )
    content = (
        f'<standOff>\n  <interpGrp type="language">\n{languages}  </interpGrp>\n'
        f'  <spanGrp type="language">\n{"".join(lines)}  </spanGrp>\n</standOff>'
    )
    described = f'<bibl><ptr target="{address}"/><idno type="SHA-256">{source.digest}</idno></bibl>'
    return new_tei(f"Language spans of {document.title}", described, content)


def _character_range(span: Span) -> str:
    """RFC 5147, which counts any line end as one character, as our reading text does."""
    return f"char={span.start},{span.end}"


def _texts(element: tree.Element) -> Iterator[tree.Text]:
    for child in element.children:
        yield from [child] if isinstance(child, tuple) else _texts(child)


def _string_ranges(document: Document, markup: Markup) -> Callable[[Span], str]:
    """Pointers that count the characters of the parsed text, from the start of the root."""
    shifts = np.zeros(len(markup.starts), np.int64)  # from reading text to parsed text
    segment = parsed = 0
    for text, byte in _texts(tree.parse(document.source.path, document.source.data).root):
        if segment < len(shifts) and byte == markup.bytes_at[segment]:
            start, stripped = markup.starts[segment], int(markup.stripped[segment])
            if text.startswith(document.text[start : markup.ends[segment]], stripped):
                shifts[segment] = parsed + stripped - start
                segment += 1
        parsed += len(text)
    rank = np.argsort(markup.reading_order)

    def pointer(span: Span) -> str:
        first, last = rank[markup.segments_at([span.start, span.end - 1])]
        segments = markup.reading_order[first : last + 1]
        numbers = []
        for series in np.split(segments, np.flatnonzero(np.diff(markup.stretches[segments])) + 1):
            start = max(span.start, markup.starts[series[0]]) + shifts[series[0]]
            end = min(span.end, markup.ends[series[-1]]) + shifts[series[-1]]
            numbers += [start, end - start]
        return f"string-range(/*,{','.join(map(str, numbers))})"

    return pointer
