"""A new TEI file for a book that came as plain text or JSONL."""

import re
from itertools import groupby

from corpus_io.document import Document
from corpus_io.layer import LANGUAGE
from corpus_io.runs import UNKNOWN
from corpus_io.tei import origins
from corpus_io.writers import xml_text
from corpus_io.writers.choices import Choices

_LINE_END = re.compile(r"\r\n?|\n")


def write_new_tei(document: Document, choices: Choices | None = None) -> bytes:
    choices = choices or Choices()

    def wording(start: int, end: int) -> str:
        return choices.write(document.text, start, end, _with_breaks)

    extents = document.passage_extents()
    passages = zip(extents, document.spans(LANGUAGE).by_range(extents), strict=True)
    matrices = document.matrix_at(document.starts[document.passage_bounds[:-1]]).tolist()
    texts = []
    previous_end = 0
    for matrix, group in groupby(zip(matrices, passages, strict=True), lambda item: item[0]):
        parts = []
        for _, ((start, end), spans) in group:
            parts.append("<pb/>" * document.text.count("\f", previous_end, start) + "<p>")
            for span in spans:
                if span.label != UNKNOWN:
                    language = {"xml:lang": xml_text.language_code(span.label)}
                    marks = xml_text.attributes(
                        language | origins.attributes_for(span.origin, span.confidence)
                    )
                    parts.append(wording(start, span.start))
                    parts.append(f"<foreign{marks}>{wording(span.start, span.end)}</foreign>")
                    start = span.end
            parts.append(f"{wording(start, end)}</p>\n")
            previous_end = end
        if end == extents[-1][1]:
            parts.append(choices.rest())
        stated = xml_text.attributes({"xml:lang": matrix and xml_text.language_code(matrix)})
        texts.append(f"<text{stated}><body>\n{''.join(parts)}</body></text>")
    content = texts[0] if len(texts) == 1 else "\n".join(["<text><group>", *texts, "</group></text>"])
    return xml_text.new_tei(document.title, f"<p>{xml_text.escape(document.source.path.name)}</p>", content)


def _with_breaks(text: str) -> str:
    return "<pb/>".join(_LINE_END.sub("<lb/>\n", xml_text.escape(page)) for page in text.split("\f"))
