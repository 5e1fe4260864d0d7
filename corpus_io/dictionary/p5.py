"""Export as faithful TEI P5: the entries, with every character and break of the source."""

from corpus_io.dictionary.completeness import check_complete
from corpus_io.dictionary.elements import ElementWriter, without_collection
from corpus_io.dictionary.entry import Entry
from corpus_io.dictionary.grouping import group_passages
from corpus_io.dictionary.header import whole_file
from corpus_io.dictionary.pieces import Piece
from corpus_io.dictionary.transcript import Transcript
from corpus_io.document import Document
from corpus_io.layer import LAYOUT, Layout
from corpus_io.writers.choices import Choices

_METHODS = (
    "Line, column and page breaks are kept, and excluded text is in fw. "
    "The transcription's markers are left out."
)


class _P5Writer(ElementWriter):
    is_lex0 = False

    def __init__(self, document: Document, passages: list[Entry | list[Piece]], choices: Choices) -> None:
        super().__init__(document, passages)
        self.transcript = Transcript(document, choices)

    def wording(self, piece: Piece) -> str:
        return self.transcript.wording(piece.end)

    def gap(self, piece: Piece, indent: str = "") -> str:
        return self.transcript.gap(piece.start)


@without_collection()
def write_p5(document: Document, choices: Choices | None = None) -> bytes:
    choices = choices or Choices()
    passages = group_passages(document)
    writer = _P5Writer(document, passages, choices)
    for passage in passages:
        writer.output.append(writer.gap((passage.flat if isinstance(passage, Entry) else passage)[0]))
        writer.write_passage(passage)
    body = "".join(writer.output) + writer.transcript.gap(len(document.text))
    body += choices.rest() or ("" if passages else "<p/>")
    xml = whole_file(document, writer.headword_language, f"\n{body}\n", _METHODS, is_lex0=False)
    check_complete(document, xml, omitted=document.layer(LAYOUT).has([Layout.MARKER]))
    return xml
