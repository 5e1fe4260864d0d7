"""Named commands and their keys. One table feeds menus, keys, the palette, the key sheet and the tests."""

import sys
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

import resources
from app.window.preferences import Preferences
from corpus_io.errors import file_error, naming_file
from corpus_io.folders import site_folder


@dataclass(frozen=True)
class Command:
    name: str
    title: str
    menu: str  # "Go" or, for a submenu, "Go/Select"
    run: Callable[[], object]
    is_available: Callable[[], bool] = lambda: True
    is_checked: Callable[[], bool] | None = None
    key: str = ""  # only for labels, whose keys come from the scheme; the others are in resources/keys/
    opens_group: bool = False


@cache
def _default_keys() -> dict[str, list[str]]:
    files = sorted((resources.FOLDER / "keys").glob("*.toml"))
    return {name: keys for file in files for name, keys in tomllib.loads(file.read_text("utf-8")).items()}


def _site_keys() -> dict[str, list[str]]:
    path = site_folder() / "keys.toml"
    try:
        with naming_file(path, "read"):
            found = tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
    except ValueError as error:
        raise file_error(path, f"is not sound TOML: {error}") from error
    return {
        name: list(map(str, keys)) if isinstance(keys, list) else [str(keys)] for name, keys in found.items()
    }


def shown(key: str) -> str:
    """A key as this system writes it."""
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText).replace("Return", "Enter")


class KeyMap:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._defaults = _default_keys() | _site_keys()
        self._own: dict[str, list[str]] = preferences.get("keys")

    def keys(self, command: Command) -> list[str]:
        defaults = self._defaults.get(command.name, [command.key] if command.key else [])
        return self._own.get(command.name, defaults)

    def first_key(self, command: Command) -> str:
        return shown(next(iter(self.keys(command)), ""))

    def rebind(self, command: Command, key: str, others: list[Command]) -> list[Command]:
        """Returns the commands that lose the key."""
        losers = [other for other in others if other.name != command.name and key in self.keys(other)]
        own = {loser.name: [each for each in self.keys(loser) if each != key] for loser in losers}
        self._store(self._own | own | {command.name: [key]})
        return losers

    def reset(self) -> None:
        self._store({})

    def _store(self, keys: dict[str, list[str]]) -> None:
        self._own = keys
        self._preferences.set("keys", keys)


_X11_ROWS = {10: "1234567890", 24: "QWERTYUIOP", 38: "ASDFGHJKL", 52: "ZXCVBNM"}
_MAC_ROWS = {
    0: "ASDFHGZXCV",
    11: "BQWERYT123465",
    25: "97",
    28: "80",
    31: "OU",
    34: "IP",
    37: "LJ",
    40: "K",
    45: "NM",
}


def _latin_key_at_same_place(event: QKeyEvent) -> str:
    if sys.platform == "win32":
        return chr(event.nativeVirtualKey()) if 48 <= event.nativeVirtualKey() <= 90 else ""
    code, rows = (event.nativeScanCode(), _X11_ROWS)
    if sys.platform == "darwin":
        code, rows = (event.nativeVirtualKey(), _MAC_ROWS)
    return next((row[code - first] for first, row in rows.items() if 0 <= code - first < len(row)), "")


def names_of(event: QKeyEvent) -> list[str]:
    """What a key press may be bound as, best first. Default keys thus work on any layout."""
    key = {Qt.Key.Key_Backtab: Qt.Key.Key_Tab, Qt.Key.Key_Enter: Qt.Key.Key_Return}.get(Qt.Key(event.key()))
    code = key or Qt.Key(event.key())
    modifiers = (
        event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier & ~Qt.KeyboardModifier.GroupSwitchModifier
    )
    combinations = [(modifiers, code)]
    is_character = Qt.Key.Key_Space < code < Qt.Key.Key_Escape
    if is_character and not chr(code).isalpha():  # Shift may be what it takes to type it, as 1 on AZERTY
        combinations.append((modifiers & ~Qt.KeyboardModifier.ShiftModifier, code))
    if (
        is_character
        and not Qt.Key.Key_A <= code <= Qt.Key.Key_Z
        and (latin := _latin_key_at_same_place(event))
    ):
        combinations.append((modifiers, Qt.Key(ord(latin))))
    return [QKeySequence(QKeyCombination(*combination)).toString() for combination in combinations]
