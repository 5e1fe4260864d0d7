"""Where Antiqua keeps what belongs to the user and not to a project."""

import os
import sys
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    return _own("data") or platformdirs.user_data_path("antiqua", appauthor=False)


def config_folder() -> Path:
    return _own("config") or platformdirs.user_config_path("antiqua", appauthor=False)


def cache_folder() -> Path:
    return _own("cache") or platformdirs.user_cache_path("antiqua", appauthor=False)


def site_folder() -> Path:
    """An admin's defaults for every user of this machine."""
    if chosen := os.environ.get("ANTIQUA_SITE"):
        return Path(chosen)
    on_linux = sys.platform == "linux"
    return Path("/etc/antiqua") if on_linux else platformdirs.site_config_path("antiqua", appauthor=False)


def _own(name: str) -> Path | None:
    home = os.environ.get("ANTIQUA_HOME")
    return Path(home, name) if home else None
