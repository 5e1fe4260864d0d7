"""Features as columns of hashes, one hash a token, so that no Python code runs per token and feature.

Saved models hold these numbers: a change here needs a new format version.
"""

import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Column = NDArray[np.uint32]
Columns = Mapping[str, NDArray[Any]]

FEATURE_BITS = 22
ABSENT = 0  # a token with this value in a column has no such feature
_ODD = np.uint32(0x9E3779B1)


def hashed(text: str) -> int:
    return zlib.crc32(text.encode("utf-8", "surrogatepass"), 1)


def hashed_names(names: NDArray[np.str_]) -> Column:
    """An empty name is absent."""
    distinct, numbers = np.unique(names, return_inverse=True)
    return np.array([hashed(name) if name else ABSENT for name in distinct.tolist()], np.uint32)[numbers]


def joined(*columns: NDArray[Any]) -> Column:
    """A column that differs wherever one of these does."""
    mixed = np.ones(len(columns[0]), np.uint32)
    for column in columns:
        mixed = (mixed + column.astype(np.uint32)) * _ODD
        mixed ^= mixed >> 15
    return mixed


def feature_matrix(columns: Columns, tokens: NDArray[np.bool_] | slice = slice(None)) -> Column:
    """A row a column. Columns whose names differ only after a `#` are one bag of features."""
    values = np.array(list(columns.values()), np.uint32)[:, tokens]
    salts = np.array([hashed(name.partition("#")[0]) for name in columns], np.uint32)
    features = ((values ^ salts[:, None]) * _ODD >> (32 - FEATURE_BITS)).clip(min=1)
    return np.asarray(features * (values != ABSENT), np.uint32)
