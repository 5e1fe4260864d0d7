"""The elements of a TEI file that state a language, as labels."""

from corpus_io.document import Document
from corpus_io.languages import UNDETERMINED, canonical
from corpus_io.layer import LANGUAGE
from corpus_io.runs import Runs, Span
from corpus_io.tei import origins
from corpus_io.tei.markup import Context, Markup


def written_code(context: Context) -> str:
    attributes = context.element.attributes
    return attributes.get("xml:lang") or attributes.get("lang") or UNDETERMINED


def describe(document: Document, markup: Markup, owners: list[Context]) -> dict[Context, Span]:
    """Each element's range, language and origin."""
    described: dict[Context, Span] = {}
    for owner in owners:
        if owner.last == owner.first:
            continue
        code = canonical(written_code(owner))
        document.source.spellings.setdefault(code, written_code(owner))
        start, end = int(markup.starts[owner.first]), int(markup.ends[owner.first : owner.last].max())
        described[owner] = Span(start, end, code, *origins.from_attributes(owner.element.attributes))
    source = document.source
    if source.origins:
        spans = origins.restore(source.path, source.origins, document.text, list(described.values()))
        described = dict(zip(described, spans, strict=True))
    return described


def states_words(owner: Context, span: Span, matrix: str) -> bool:
    """A paragraph or division in the matrix language says nothing about its single words."""
    return span.label != (owner.matrix or matrix) or owner.element.name == "foreign"


def write_labels(document: Document, markup: Markup) -> None:
    spans: list[Span] = []
    previous: Context | None = None
    starts, ends = markup.starts.tolist(), markup.ends.tolist()
    for segment in markup.reading_order.tolist() if markup.languages else ():
        owner = markup.contexts[segment].language_owner
        if owner and states_words(owner, markup.languages[owner], document.matrix):
            span = markup.languages[owner]._replace(start=starts[segment], end=ends[segment])
            if spans and previous and (owner is previous or _continues(document, spans[-1], span)):
                spans[-1] = spans[-1]._replace(end=span.end)
            else:
                spans.append(span)
            previous = owner
        else:
            previous = None
    document.write(Runs.from_spans(LANGUAGE, spans))


def _continues(document: Document, before: Span, after: Span) -> bool:
    """Whether two elements are pieces of one span, which other markup made it necessary to part."""
    if before[2:] != after[2:]:
        return False
    return after.confidence < 1 or len(document.cuts_inside_tokens([before.end])) > 0
