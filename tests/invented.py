"""Build small, invented documents."""

from pathlib import Path

from corpus_io import corrections
from corpus_io.readers import read_source
from corpus_io.source import Source

HEADER = (
    "<teiHeader><fileDesc><titleStmt><title>Invented</title></titleStmt><publicationStmt><p/></publicationStmt>"
    "<sourceDesc><p/></sourceDesc></fileDesc></teiHeader>"
)
GUESS = 'resp="antiqua:predicted" cert="0.80"'


def tei(body, prolog=""):
    root = '<TEI xmlns="http://www.tei-c.org/ns/1.0">'
    return f'{prolog}{root}{HEADER}<text xml:lang="de"><body>{body}</body></text></TEI>'


def body_of(xml):
    text = xml.decode() if isinstance(xml, bytes) else xml
    return text.partition("<body>")[2].rpartition("</body>")[0]


def document_of(content, name="invented.xml", origins=b""):
    return read_source(
        Source(Path(name), content.encode() if isinstance(content, str) else content, origins=origins)
    )


def tokens_of(document, text):
    start = document.text.index(text)
    document.cut([start, start + len(text)])
    return document.token_range(start, start + len(text))


def label(document, text, name, layer="language"):
    corrections.label(document, layer, *tokens_of(document, text), name).apply(document)
    return document


def spans_of(document, layer="language"):
    return [(document.text[span.start : span.end], span.label) for span in document.spans(layer)]
