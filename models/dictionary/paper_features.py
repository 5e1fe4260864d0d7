"""The features of Bago and Ljubešić (2015), sections 5.1 and 5.2, under the names of their tables."""

import re
from typing import Any

from numpy.typing import NDArray

from corpus_io.layer import LANGUAGE, STRUCTURE
from models.dictionary.batch import Batch
from models.dictionary.spelling import AFFIXES, TRIGRAPHS

# A number is the width of a window: `tokens2` is their prevNtoken and nextNtoken for N = 1..2.
FINAL = {
    LANGUAGE: "ltoken lcasebool trigraph tokens2 lcasebools2",
    STRUCTURE: "token lcasebool lang tokens4 lcasebools4 suffixes",
}
BASELINE = "token lcasebool tokens3 lcasebools4 suffixes"  # the last row of Table 5
ABLATION = {
    LANGUAGE: (
        "token",
        "ltoken",
        "ltoken lcasebool",
        "ltoken trigraph",
        *(f"ltoken {window}{width}" for window in ("tokens", "lcasebools") for width in (1, 2, 3)),
        FINAL[LANGUAGE],
    ),
    STRUCTURE: (
        "token",
        "ltoken",
        "token lcasebool",
        *(f"token {window}{width}" for window in ("tokens", "lcasebools") for width in (1, 2, 3, 4)),
        "token lang",
        "token suffixes",
        FINAL[STRUCTURE],
        BASELINE,
    ),
}


def table_name(names: str) -> str:
    """A set of features as the paper's tables write it."""
    names = re.sub(r"(token|lcasebool)s(\d)", r"prevN\1 nextN\1 N=1..\2", names)
    return names.replace("N=1..1", "N=1").replace("suffixes", f"suffixN N=1..{AFFIXES}")


def paper_features(batch: Batch, language: NDArray[Any], names: str) -> dict[str, NDArray[Any]]:
    spelling = batch.spelling
    groups = {
        "token": {"token": spelling["token"]},
        "ltoken": {"ltoken": spelling["lower"]},
        "lcasebool": {"lcasebool": spelling["is_lower"]},
        "lang": {"lang": language},
        "trigraph": {f"trigraph#{i}": spelling["trigraphs"][:, i] for i in range(TRIGRAPHS)},
        "suffixes": {f"suffix{i + 1}": spelling["suffixes"][:, i] for i in range(AFFIXES)},
    }
    columns: dict[str, NDArray[Any]] = {}
    for name in names.split():
        if name in groups:
            columns |= groups[name]
            continue
        window, width = name[:-1], int(name[-1])
        column = spelling["token" if window == "tokens" else "is_lower"]
        columns |= {
            f"{window}{step}": batch.shifted(column, step, 0) for step in range(-width, width + 1) if step
        }
    # The paper's tokens include the transcription's markers. Here they are evidence on what they enclose.
    return columns | {"marker": batch.marked}
