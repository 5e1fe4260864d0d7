import os

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, max_examples=100, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test sees or changes the real user's preferences."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("ANTIQUA_HOME", str(home))
    monkeypatch.setenv("ANTIQUA_SITE", str(home / "site"))
    return home
