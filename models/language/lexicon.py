"""How often each word occurs in each of several sources."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corpus_io.runs import spread

LANGUAGES = ("de", "la", "fr", "en", "it", "es", "nl", "pt", "hr", "sl", "grc")
MODERN = ("de", "fr", "en", "it", "es", "nl", "pt", "hr", "sl")
# Literature in each language, the two typefaces of German prints, and today's usage.
SOURCES = (*LANGUAGES, "blackletter", "roman", *(f"modern {code}" for code in MODERN))


@dataclass(frozen=True)
class Lexicon:
    """One entry for each word and source, sorted by the word's key."""

    keys: NDArray[np.uint32]
    sources: NDArray[np.uint8]
    levels: NDArray[np.uint8]  # 1 for a single occurrence, and one more for each tripling

    @classmethod
    def of(cls, counts: Sequence[tuple[NDArray[np.uint32], NDArray[Any]]]) -> "Lexicon":
        """From the distinct keys and their counts in each of `SOURCES`."""
        keys = np.concatenate([keys for keys, _ in counts])
        sources = np.repeat(np.arange(len(counts), dtype=np.uint8), [len(keys) for keys, _ in counts])
        levels = 1 + np.round(np.log(np.concatenate([numbers for _, numbers in counts])) / np.log(3))
        order = np.argsort(keys, kind="stable")
        return cls(keys[order], sources[order], levels[order].astype(np.uint8))

    def look_up(self, keys: NDArray[np.uint32]) -> NDArray[np.uint8]:
        """[word, source]: the level, or 0 where the source lacks the word."""
        order = np.argsort(keys)
        entries, words = spread(*(np.searchsorted(self.keys, keys[order] + step) for step in (0, 1)))
        levels = np.zeros((len(keys), len(SOURCES)), np.uint8)
        levels[order[words], self.sources[entries]] = self.levels[entries]
        return levels

    def packed(self) -> dict[str, NDArray[Any]]:
        # Steps between keys, a byte at a time, compress to a third of the keys.
        steps = np.diff(self.keys, prepend=np.uint32(0)).astype("<u4").view(np.uint8).reshape(-1, 4)
        return {"key_steps": steps.T.copy(), "sources": self.sources, "levels": self.levels}

    @classmethod
    def unpacked(cls, arrays: Mapping[str, NDArray[Any]]) -> "Lexicon":
        steps = np.stack(list(arrays["key_steps"]), axis=1).view("<u4").ravel()
        return cls(np.cumsum(steps, out=steps), arrays["sources"], arrays["levels"])
