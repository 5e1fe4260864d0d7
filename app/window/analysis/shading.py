"""Show the sequential forecast behind the words."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

from app.window.text.painting import BlockPainter

_FAINTEST = 0.1


def shade(block: BlockPainter, chances: NDArray[np.float32]) -> None:
    """A grey bar behind a word is as high as the mean chance of its characters. Hues belong to languages."""
    document = block.editor.document
    tokens = slice(document.token_at(block.start), document.token_at(block.end - 1) + 1)
    is_word = document.is_word[tokens]
    starts, ends = document.starts[tokens][is_word], document.ends[tokens][is_word]
    if not len(starts):
        return
    sums = np.append(0, np.cumsum(np.nan_to_num(chances[starts[0] : ends[-1]])))
    means = (sums[ends - starts[0]] - sums[starts - starts[0]]) / (ends - starts)
    colour = QColor(block.theme.ink)
    for word in np.flatnonzero(means >= _FAINTEST).tolist():
        chance = float(means[word])
        colour.setAlphaF(0.12 + 0.16 * chance)
        for box in block.boxes(int(starts[word]), int(ends[word])):
            bar = block.rectangle(box)
            block.painter.fillRect(bar.adjusted(0, (1 - chance) * bar.height(), 0, 0), colour)
