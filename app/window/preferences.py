"""What the window remembers between runs."""

import json
from typing import Any

from PySide6.QtCore import QSettings

from corpus_io.folders import config_folder

DEFAULTS: dict[str, Any] = {"theme": "system", "text_size": 20, "recent": [], "keys": {}}


class Preferences:
    """Values are JSON, so that they come back with the type they had."""

    def __init__(self) -> None:
        self._store = QSettings(str(config_folder() / "preferences.ini"), QSettings.Format.IniFormat)

    def get(self, name: str) -> Any:
        default = DEFAULTS.get(name)
        try:
            value = json.loads(str(self._store.value(name, "")))
        except ValueError:
            return default
        return value if default is None or isinstance(value, type(default)) else default

    def set(self, name: str, value: Any) -> None:
        self._store.setValue(name, json.dumps(value))

    def write_out(self) -> None:
        """Qt would otherwise wait until it is idle, or until the program ends."""
        self._store.sync()
