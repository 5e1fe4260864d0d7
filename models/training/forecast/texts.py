"""Running text with its embedded characters, as the sequential forecasts learn from it."""

from dataclasses import dataclass

import numpy as np

from corpus_io.tokens import Flags, Offsets

# So that no long book outweighs the others.
SAMPLE = 400_000
_STRETCH = 10_000


@dataclass(frozen=True, eq=False)
class Text:
    characters: str
    embedded: Flags
    pages: Offsets

    def __len__(self) -> int:
        return len(self.characters)

    def sample(self, size: int) -> "Text":
        """About this many characters, in stretches spread evenly over the text."""
        if len(self) <= size:
            return self
        length = min(size, _STRETCH)
        starts = np.linspace(0, len(self) - length, size // length).astype(np.int64)
        kept = (starts[:, None] + np.arange(length)).ravel()
        characters = "".join(self.characters[start : start + length] for start in starts.tolist())
        return Text(characters, self.embedded[kept], np.flatnonzero(np.isin(kept, self.pages)))
