"""Find where the title and the preface end: where the alphabet begins."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from models.entries.learner import Beliefs
from models.entries.lines import Lines

_FEWEST_ENTRIES = 8
_COULD_START = 0.05
_LONGEST_TITLE = 3  # lines
_LONG_ENTRY = 100  # lines


def front_matter(lines: Lines, keys: NDArray[np.str_], beliefs: Beliefs) -> int:
    """How many lines stand before the first entry. None, unless the entries are plainly in order."""
    starts = np.flatnonzero(beliefs.start > 0.5)
    fits = beliefs.order[starts] > 0
    if len(starts) < _FEWEST_ENTRIES or fits.mean() < 0.6:
        return 0
    first = int(np.argmin(np.append(0, np.cumsum(np.where(fits, 1.0, -0.7)))))
    if 2 * first > len(starts):
        return 0
    line = int(starts[first])
    initials = keys.astype("U1")
    initial = Counter(initials[starts[first : first + 5]].tolist()).most_common(1)[0][0]
    # Lines that look just like entries, and are many, are entries whose first letters OCR has spoilt.
    alike = starts[:first][beliefs.looks[starts[:first]] >= np.quantile(beliefs.looks[starts[fits]], 0.1)]
    if 4 * len(alike) > first:
        line = int(alike[0])
    # The first entries are often irregular, above all that of the letter itself. Whatever could be one stays.
    for earlier in np.flatnonzero(initials[:line] == initial)[::-1].tolist():
        text = lines.texts[earlier]
        is_title = text.isupper() and " " in text
        is_letter = keys[earlier] == initial and text[0].isupper() == lines.texts[line][0].isupper()
        could_start = beliefs.start[earlier] > _COULD_START or (is_letter and lines.blanks[earlier] > 0)
        if not is_title and (earlier == 0 or (could_start and line - earlier <= _LONG_ENTRY)):
            line = earlier
    return max(line, _title_lines(lines, keys, starts))


def _title_lines(lines: Lines, keys: NDArray[np.str_], starts: NDArray[np.int64]) -> int:
    """A title may begin with the first letter. Then only its blank line and its order give it away."""
    set_off = np.flatnonzero(lines.blanks[1:]) + 1
    if not len(set_off) or 20 * len(set_off) > len(starts) or set_off[0] > _LONGEST_TITLE:
        return 0
    return int(set_off[0]) if keys[0] > keys[set_off[0]] else 0
