"""Other people's books, gold labels and schemas, which are not part of the project."""

import os
from pathlib import Path

DATA = Path(os.environ.get("ANTIQUA_DATA", Path(__file__).parents[2] / "shared" / "data"))


def shared(name):
    """The path of a shared file. The test is skipped where it is absent."""
    import pytest  # here, since benchmarks time their own start

    if not (DATA / name).exists():
        pytest.skip(f"{name} is not in {DATA}; set ANTIQUA_DATA to the folder that holds it")
    return DATA / name
