"""What a person does to labels, as edits. Ranges are of tokens, and nothing here changes the document."""

import numpy as np

from corpus_io.document import Document, Kind
from corpus_io.edit import Edit
from corpus_io.errors import UserError
from corpus_io.layer import LANGUAGE, LAYOUT, STRUCTURE, Layout
from corpus_io.runs import NO_LABEL, Origin, Runs, Span, spread
from corpus_io.scheme import scheme_of
from corpus_io.tokens import Offsets, fold

Range = tuple[int, int]
_SEARCH_TOKENS = 20_000  # how far a single span is followed


def layers_of(document: Document) -> tuple[str, ...]:
    """The layers that a person corrects, the main one first."""
    return (STRUCTURE, LANGUAGE) if document.kind == Kind.DICTIONARY else (LANGUAGE,)


def span_at(document: Document, layer: str, token: int) -> Range | None:
    first, last = document.passage_at(token)
    window = max(first, token - _SEARCH_TOKENS), min(last, token + _SEARCH_TOKENS)
    firsts, lasts = document.span_bounds(layer, *window)
    place = int(np.searchsorted(lasts, token, "right"))
    return (int(firsts[place]), int(lasts[place])) if place < len(firsts) and firsts[place] <= token else None


def _decided(document: Document, first: int, last: int, label: str, begins: bool = True) -> Span:
    return Span(*document.extent(first, last), label, Origin.CONFIRMED, 1.0, begins)


def _set_begins(document: Document, layer: str, tokens: Offsets, begins: bool) -> Runs:
    """The tokens as they are, but parted from, or joined to, the span before them."""
    return document.snapshot(layer, tokens[tokens < len(document)]).changed(begins=begins)


def label(document: Document, layer: str, first: int, last: int, name: str) -> Edit:
    """A whole span keeps its edges. Other words join a neighbour that has the same label."""
    is_span = span_at(document, layer, first) == (first, last)
    apart = is_span and document.kind == Kind.DICTIONARY and _is_parted(document, layer, first)
    runs = [Runs.from_spans(layer, [_decided(document, first, last, name, apart)])]
    if last < len(document) and document.layer(layer).name_at(last) == name and not is_span:
        runs.append(_set_begins(document, layer, np.array([last]), begins=False))
    return Edit.planned(f"Label as “{name}”" if name else "Remove label", document, runs)


def _is_parted(document: Document, layer: str, token: int) -> bool:
    """Whether a span was parted on purpose from a neighbour with its own label."""
    labels = document.layer(layer).label
    return token > 0 and bool(labels[token - 1] == labels[token])


def _confirmed(document: Document, layer: str, tokens: Offsets) -> Runs:
    return document.snapshot(layer, tokens).changed(origin=Origin.CONFIRMED, confidence=1.0, runner_up=-1)


def confirm(document: Document, layer: str, first: int, last: int) -> Edit:
    runs = _confirmed(document, layer, np.arange(first, last))
    return Edit.planned("Confirm", document, [runs])


def confirm_passage(document: Document, first: int, last: int) -> Edit:
    """Every label in it, and for an entry also where it starts and ends."""
    tokens = np.arange(first, last)
    if document.kind == Kind.BOOK:
        return Edit.planned("Confirm passage", document, [_confirmed(document, LANGUAGE, tokens)])
    # In blind work nothing is predicted. A language that nobody gave is then no decision.
    with_language = tokens[document.layer(LANGUAGE).origin[tokens] != Origin.NONE]
    punctuation = scheme_of(document).exported_as("pc")
    signs = [
        _decided(document, token, token + 1, name)
        for token in tokens[document.layer(STRUCTURE).origin[tokens] == Origin.NONE].tolist()
        if not document.text[document.starts[token]].isalnum()
        for name in punctuation[:1]
    ]
    others = np.setdiff1d(tokens, [document.token_at(sign.start) for sign in signs]).astype(np.int64)
    runs = [
        _confirmed(document, STRUCTURE, others),
        Runs.from_spans(STRUCTURE, signs),
        _confirmed(document, LANGUAGE, with_language),
        _confirmed(document, LAYOUT, np.arange(first, min(last + 1, len(document)))),
    ]
    return Edit.planned("Confirm entry", document, runs)


def accept_all(document: Document) -> Edit:
    """No person has read these spans, so they are marked as bulk and never train a model."""
    runs = []
    for layer in layers_of(document):
        tokens, _ = spread(*document.span_bounds(layer))
        predicted = tokens[document.layer(layer).origin[tokens] == Origin.PREDICTED]
        runs.append(document.snapshot(layer, predicted).changed(origin=Origin.BULK))
    return Edit.planned("Accept all", document, runs)


def resize(document: Document, layer: str, span: Range, wanted: Range) -> Edit:
    """Move a span's edges. In a dictionary, words that it gives up go to its neighbour."""
    (first, last), (new_first, new_last) = span, wanted
    labels, (opening, closing) = document.layer(layer), document.passage_at(first)
    if not opening <= new_first < new_last <= closing:
        raise UserError("The span cannot grow or shrink any further.")

    def neighbour(tokens: range) -> str:
        """The label of the nearest word: words are never punctuation."""
        words = (token for token in tokens if document.text[document.starts[token]].isalnum())
        return next(map(labels.name_at, words), NO_LABEL) if document.kind == Kind.DICTIONARY else NO_LABEL

    spans = [_decided(document, new_first, new_last, labels.name_at(first))]
    if first < new_first:
        spans.insert(
            0,
            _decided(document, first, new_first, neighbour(range(first - 1, opening - 1, -1)), begins=False),
        )
    if new_last < last:
        spans.append(_decided(document, new_last, last, neighbour(range(last, closing))))
    runs = [Runs.from_spans(layer, spans)]
    if new_last != last:
        follower = np.array([max(last, new_last)])
        runs.append(_set_begins(document, layer, follower, begins=new_last > last))
    return Edit.planned("Move the edge of a span", document, runs)


def split_span(document: Document, layer: str, token: int) -> Edit:
    span = span_at(document, layer, token)
    if not span or span[0] == token:
        raise UserError("Move to the word inside a span that should start a new one.")
    name = document.layer(layer).name_at(token)
    halves = [_decided(document, span[0], token, name), _decided(document, token, span[1], name)]
    return Edit.planned("Split span", document, [Runs.from_spans(layer, halves)])


def join_with_next(document: Document, layer: str, token: int) -> Edit:
    """The words between the two spans join them too."""
    span = span_at(document, layer, token)
    closing = document.passage_at(token)[1]
    _, lasts = document.span_bounds(layer, span[1] if span else closing, closing)
    if not span or not len(lasts):
        raise UserError("Joining needs a span here and another after it in the same passage.")
    joined = _decided(document, span[0], int(lasts[0]), document.layer(layer).name_at(token))
    return Edit.planned("Join spans", document, [Runs.from_spans(layer, [joined])])


def split_token(document: Document, offset: int) -> Edit:
    return Edit.planned("Split word", document, cuts=[offset])


def occurrences(document: Document, first: int, last: int) -> list[Range]:
    """Where the same tokens stand, long s and hyphenation aside. They do not overlap."""
    wanted = [fold(string) for string in document.strings(slice(first, last))]
    candidates = np.arange(len(document) - len(wanted) + 1)
    lengths = document.ends - document.starts
    for place, word in sorted(enumerate(wanted), key=lambda item: -len(item[1])):
        candidates = candidates[lengths[candidates + place] >= len(word)]
        strings = document.strings(candidates + place)
        same = {string for string in set(strings) if fold(string) == word}
        candidates = candidates[np.fromiter((string in same for string in strings), np.bool_, len(strings))]
    found: list[Range] = []
    for start in candidates.tolist():
        if not found or start >= found[-1][1]:
            found.append((start, start + len(wanted)))
    return found


def _same_part_of_words(document: Document, first: int, last: int) -> list[tuple[int, Range]]:
    """For the stem of a split word: each unsplit token that is that word, and the stem's characters in it."""
    start, end = document.extent(first, last)
    if (
        last - first > 1
        or last == len(document)
        or document.starts[last] != end
        or not document.is_word[last]
    ):
        return []
    word = document.text_of(first, last + 1)
    alike = np.flatnonzero(document.ends - document.starts == len(word))
    tokens = [
        int(token) for token, string in zip(alike, document.strings(alike), strict=True) if string == word
    ]
    return [
        (token, (int(document.starts[token]), int(document.starts[token]) + end - start)) for token in tokens
    ]


def apply_everywhere(document: Document, layer: str, first: int, last: int) -> Edit:
    """Give identical strings this label. Only this one was read, so the others count as bulk.

    Labels from the source or from a person stay, and so does a word inside a longer span.
    """
    labels = document.layer(layer)
    name = labels.name_at(first)
    if (labels.label[first:last] != labels.label[first]).any():
        raise UserError("Select words that share one label.")
    firsts, lasts = document.span_bounds(layer)
    tokens, owners = spread(firsts, lasts)
    holder = np.full(len(document), -1)
    holder[tokens] = owners

    def is_free(start: int, end: int) -> bool:
        inside = holder[start] >= 0 and firsts[holder[start]] <= start and end <= lasts[holder[start]]
        in_longer = inside and document.is_word[firsts[holder[start]] : lasts[holder[start]]].sum() > words
        overlaps = start < last and first < end
        return not (overlaps or in_longer or labels.origin[start:end].max() >= Origin.SOURCE)

    words = document.is_word[first:last].sum()
    others = [document.extent(*place) for place in occurrences(document, first, last) if is_free(*place)]
    others += [
        part for token, part in _same_part_of_words(document, first, last) if is_free(token, token + 1)
    ]
    if not others:
        raise UserError("It stands nowhere else, but for places that are checked or in a longer span.")
    spans = [Span(*extent, name, Origin.BULK) for extent in others]
    spans.append(_decided(document, first, last, name, bool(labels.begins[first])))
    return Edit.planned(f"Apply to {len(others)} more", document, [Runs.from_spans(layer, sorted(spans))])


def start_entry(document: Document, token: int) -> Edit:
    span = _decided(document, token, token + 1, Layout.ENTRY)
    runs = [Runs.from_spans(LAYOUT, [span])]
    headwords = scheme_of(document).exported_as("formlem")
    if headwords and document.layer(STRUCTURE).origin[token] == Origin.PREDICTED:
        # Only a guess, but the model does not relabel the entry that the user is in.
        runs.append(Runs.from_spans(STRUCTURE, [span._replace(label=headwords[0], origin=Origin.PREDICTED)]))
    return Edit.planned("Split entry", document, runs)


def join_entry_to_previous(document: Document, token: int) -> Edit:
    first, _ = document.passage_at(token)
    if not first:
        raise UserError("There is no entry before this one.")
    span = _decided(document, first, first + 1, NO_LABEL)
    return Edit.planned("Join entries", document, [Runs.from_spans(LAYOUT, [span])])


def toggle_exclusion(document: Document, first: int, last: int) -> Edit:
    """Text that is taken back in before the first entry becomes an entry."""
    layout = document.layer(LAYOUT)
    if not layout.has([Layout.EXCLUDED], slice(first, last)).all():
        spans = [_decided(document, first, last, Layout.EXCLUDED)]
        opens_entry = layout.has([Layout.ENTRY], slice(first, last)).any()
        if opens_entry and last < len(document) and layout.name_at(last) == NO_LABEL:
            spans.append(_decided(document, last, last + 1, Layout.ENTRY))
        return Edit.planned("Exclude", document, [Runs.from_spans(LAYOUT, spans)])
    in_entry = layout.name_at(document.passage_at(first)[0]) == Layout.ENTRY
    spans = [_decided(document, first, first + 1, NO_LABEL if in_entry else Layout.ENTRY)]
    if last > first + 1:
        spans.append(_decided(document, first + 1, last, NO_LABEL))
    return Edit.planned("Include", document, [Runs.from_spans(LAYOUT, spans)])
