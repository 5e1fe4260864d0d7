"""Find the entries of a dictionary in plain text, and the lines that belong to none."""

import numpy as np

from corpus_io.document import Document
from corpus_io.layer import LAYOUT, Layout
from corpus_io.markers import marker_evidence, marker_ranges
from corpus_io.runs import NO_LABEL, Origin, Runs
from corpus_io.tokens import Flags
from models.entries.features import describe
from models.entries.front_matter import front_matter
from models.entries.furniture import page_furniture
from models.entries.learner import learn
from models.entries.lines import Lines, read_lines
from models.entries.order import Numbers, Order, sort_keys

_NAMES = (NO_LABEL, Layout.ENTRY, Layout.EXCLUDED, Layout.MARKER)
_INSIDE, _ENTRY, _EXCLUDED, _MARKER = range(len(_NAMES))
# An exclusion comes from rules, which give no probability. It is worth a look.
_EXCLUSION_CONFIDENCE = 0.8


def find_entries(document: Document) -> Runs:
    """Layout labels for every token. Write them with `keep_from=Origin.BULK`.

    Lines whose first token is confirmed, or is source markup, are taken as the truth and teach the rest.
    """
    lines = read_lines(document)
    if not len(lines):
        return _runs(document, lines, np.zeros(0, np.bool_), np.zeros(0))
    layout = document.layer(LAYOUT)
    tokens = np.searchsorted(document.ends, lines.starts, "right")
    opens_token = document.starts[tokens] == lines.starts
    is_decided = opens_token & (layout.origin[tokens] >= Origin.SOURCE)
    keys = sort_keys(lines.texts)
    excluded = page_furniture(lines, keys, is_decided, layout.has([Layout.EXCLUDED], tokens))

    is_start = np.where(is_decided, layout.has([Layout.ENTRY], tokens), lines.is_entry)
    belief = is_start.astype(np.float64)
    body = np.flatnonzero(~excluded)
    # A transcription that marks its entries leaves nothing to guess.
    if len(body) and not lines.is_entry.any():
        lines_kept, is_fixed = lines.where(body), is_decided[body]
        features = describe(lines_kept, marker_evidence(document)[tokens[body]])
        beliefs = learn(features, Order(keys[body]), is_fixed, is_start[body])
        belief[body] = beliefs.start
        first = min([front_matter(lines_kept, keys[body], beliefs), *np.flatnonzero(is_start[body])[:1]])
        excluded[body[:first]] = ~is_fixed[:first]
        if not is_fixed[first]:
            belief[body[first]] = 1.0
    return _runs(document, lines, excluded, belief)


def _runs(document: Document, lines: Lines, excluded: Flags, belief: Numbers) -> Runs:
    """A row for each line's first token, for the rest of the line, and for each marker."""
    signs = np.array(marker_ranges(document), np.int64).reshape(-1, 2)
    tokens = np.searchsorted(document.ends, lines.starts, "right")
    # A word hyphenated over a line end is one token. It is cut only where it runs into an excluded line.
    after_hyphen = document.starts[tokens] < lines.starts
    opens = ~after_hyphen | (excluded != np.roll(excluded, 1))
    starts, excluded, belief = lines.starts[opens], excluded[opens], belief[opens]
    edges = np.unique(
        np.concatenate([[0, len(document.text)], starts, document.ends[tokens[opens]], *signs.T])
    )
    start, end = edges[:-1], edges[1:]
    label, confidence = np.full(len(start), _INSIDE), np.ones(len(start))
    label[np.append(False, excluded)[np.searchsorted(starts, start, "right")]] = _EXCLUDED
    openings = np.searchsorted(start, starts)
    label[openings[(belief > 0.5) & ~excluded]] = _ENTRY
    confidence[openings] = np.where(excluded, _EXCLUSION_CONFIDENCE, np.maximum(belief, 1 - belief))
    label[np.searchsorted(signs[:, 0], start, "right") > np.searchsorted(signs[:, 1], start, "right")] = (
        _MARKER
    )
    return Runs.from_columns(LAYOUT, _NAMES, start, end, label, confidence=confidence, begins=label == _ENTRY)
