"""Read TEI P5 and P4."""

import numpy as np

from corpus_io.dictionary import markup_labels
from corpus_io.document import Document, Kind
from corpus_io.errors import file_error
from corpus_io.layer import Layout
from corpus_io.source import Landmark, Source, SourceFormat, Steps
from corpus_io.tei import header, language_elements, vocabulary
from corpus_io.tei.markup import Markup
from corpus_io.tei.reading_text import ReadingText
from corpus_io.tei.tree import Element, Tree
from corpus_io.tokens import unhyphenate

_TITLE_LENGTH = 120


def _is_tei(root: Element) -> bool:
    """Parts of a TEI file count too: projects often keep entries or chapters in files of their own."""
    return (
        root.name in vocabulary.WHOLE_TEXTS | vocabulary.DIVISIONS | vocabulary.ENTRIES
        or vocabulary.NAMESPACE in root.attributes.values()
        or any(child.name in vocabulary.ENTRIES for child in root.elements())
    )


def read_tei(source: Source, tree: Tree) -> Document:
    if not _is_tei(tree.root):
        cause = f"is XML, but not TEI: its root is <{tree.root.tag}>. Convert it to TEI or to plain text."
        raise file_error(source.path, cause)
    metadata, matrix = header.metadata(tree.root), header.declared_matrix(tree.root)
    images = _images_by_pointer(tree.root)
    reading = ReadingText(tree)
    source.format = SourceFormat.TEI
    if reading.includes:
        names = ", ".join(reading.includes[:10])
        source.notices.append(f"Text in other files (XInclude) is not read. Open them one by one: {names}")
    document = Document(source, reading.text)
    if not len(document):
        raise file_error(source.path, " ".join(["has no text outside its header.", *source.notices]))
    source.markup = markup = reading.markup()
    document.metadata = metadata
    document.mark_passages(reading.passage_starts, [passage.kind for passage in reading.passages])
    in_entries = sum(passage.length for passage in reading.passages if passage.kind == Layout.ENTRY)
    document.settings["kind"] = Kind.DICTIONARY if 2 * in_entries > len(reading.text) else Kind.BOOK
    order = markup.reading_order
    styles = np.array([context.style for context in markup.contexts], np.uint8)
    document.styles = Steps.of(markup.starts[order], styles[order])
    _set_matrices(document, markup, matrix)
    _set_landmarks(document, markup, reading, images)
    markup.languages = language_elements.describe(document, markup, reading.language_owners)
    language_elements.write_labels(document, markup)
    if in_entries:
        markup_labels.write_labels(document, markup)
    return document


def _images_by_pointer(root: Element) -> dict[str, str]:
    graphics = [
        each for part in root.elements() if part.name == "facsimile" for each in part.find_all("graphic")
    ]
    return {
        f"#{holder.attributes['xml:id']}": graphic.attributes.get("url", "")
        for graphic in reversed(graphics)
        for holder in graphic.ancestry()[:2]
        if "xml:id" in holder.attributes
    }


def _set_matrices(document: Document, markup: Markup, declared: str) -> None:
    matrices = [context.matrix or declared for context in markup.contexts]
    if len(set(matrices)) == 1:
        document.settings["matrix"] = matrices[0]
        return
    document.settings["matrix"] = declared
    order = markup.reading_order
    document.part_matrices = Steps.of(markup.starts[order], np.array(matrices)[order])


def _set_landmarks(document: Document, markup: Markup, reading: ReadingText, images: dict[str, str]) -> None:
    for number, (segment, element) in enumerate(reading.page_breaks, 1):
        offset = int(markup.starts[segment]) if segment < len(markup.starts) else len(document.text)
        title = element.attributes.get("n") or f"[{number}]"
        pointer = element.attributes.get("facs", "")
        document.pages.append(Landmark(offset, title, image=images.get(pointer, pointer)))
    document.pages.sort(key=lambda page: page.offset)
    for head in reading.heads:
        if head.parent and head.parent.element.name in vocabulary.DIVISIONS:
            start, end = int(markup.starts[head.first]), int(markup.ends[head.last - 1])
            title = " ".join(unhyphenate(document.text[start : min(end, start + _TITLE_LENGTH)]).split())
            depth = sum(element.name in vocabulary.DIVISIONS for element in head.element.ancestry()) - 1
            document.headings.append(Landmark(start, title, depth))
    document.headings.sort(key=lambda heading: heading.offset)
