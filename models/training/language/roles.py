"""What each token does in its sentence, guessed from counts and capitals."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from models.language.lexicon import LANGUAGES
from models.language.spelling import Shape
from models.language.stream import Gap
from models.training.language.corpus import GERMAN, Corpus, Genre

_GERMAN_TITLES = frozenset(
    ["Herr", "Herrn", "Frau", "Fräulein", "Graf", "Gräfin", "Baron", "Doktor", "Meister"]
)
_FUNCTION_WORD = 4e-4  # share of a language's tokens
_RARE_WORD = 3e-5
_PAUSES = frozenset('.,;:!?…—–()"“”„«»/')
_STOPS = frozenset(".!?…:—–-(\"“‘'„«»¿¡")


class Role(IntEnum):
    OTHER = 0
    PAUSE = 1
    FUNCTION = 2
    CONTENT = 3
    RARE = 4
    NAME = 5


def roles_of(corpus: Corpus) -> NDArray[np.uint8]:
    spellings = corpus.spellings
    pause, stop = (np.array([word in signs for word in corpus.words]) for signs in (_PAUSES, _STOPS))
    roles = np.where(pause, Role.PAUSE, Role.OTHER).astype(np.uint8)[corpus.types]
    for language in range(len(LANGUAGES)):
        tokens = np.concatenate([corpus.tokens(genre, language) for genre in Genre])
        tokens = tokens[spellings.is_word[corpus.types[tokens]]]
        types = corpus.types[tokens]
        share = corpus.frequencies(tokens)[types] / len(tokens)
        lower = spellings.shapes[types] == Shape.LOWER
        midway = ~stop[corpus.types[tokens - 1]] & (corpus.gaps[tokens] != Gap.LINE)
        name = corpus.frequencies(tokens[~lower & midway]) > 5 * corpus.frequencies(tokens[lower])
        if language == GERMAN:  # it capitalises every noun
            titled = np.array([word in _GERMAN_TITLES for word in corpus.words])[corpus.types[tokens - 1]]
            name = 25 * corpus.frequencies(tokens[titled & ~lower]) > corpus.frequencies(tokens)
        short = spellings.lengths[types] < 3
        roles[tokens] = np.select(
            [
                name[types] & ~lower & ~short,
                short | (share > _FUNCTION_WORD),
                share < _RARE_WORD,
            ],
            [Role.NAME, Role.FUNCTION, Role.RARE],
            Role.CONTENT,
        )
    return roles
