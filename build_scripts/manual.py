"""Rewrite docs/keys.md and the main screenshots from the window itself: python -m build_scripts.manual"""

import os
import tempfile
from pathlib import Path

from app.window.application import create_application
from app.window.commands import shown
from app.window.examination import settle
from app.window.feature_list import new_window
from app.window.main_window import MainWindow
from app.window.menus import MENUS
from build_scripts.environment import ROOT

_PREFACE = """# Keys

F1 shows this list in the window, where Enter on a command changes its key. Ctrl+K finds any command, also one that has no key. On macOS, Ctrl is ⌘.

A label's key is in the list beside the text. In a dictionary, languages take Shift. Letters go by their place on the keyboard if your layout has no Latin ones. Esc returns to the text from a panel, and dismisses a message.

The names are for a site's `keys.toml`.
"""  # noqa: E501 (a paragraph is a line in Markdown)


def keys_page(window: MainWindow) -> str:
    sections = []
    for menu in MENUS:
        rows = [
            f"| {command.title} | {' or '.join(map(shown, keys))} | `{command.name}` |\n"
            for command in window.commands.values()
            if command.menu.partition("/")[0] == menu and (keys := window.keys.keys(command))
        ]
        sections += (
            [f"\n## {menu}\n\n| Command | Keys | Name |\n| --- | --- | --- |\n{''.join(rows)}"]
            if rows
            else []
        )
    return _PREFACE + "".join(sections)


def _screenshot(window: MainWindow, kind: str, commands: list[str]) -> None:
    window.preferences.set(f"has_toured_{kind}", True)
    window.run(f"sample-{kind}")
    for command in commands:
        settle(window)
        window.run(command)
    settle(window, linger=1)
    window.status.place.set_text("")  # it would show this machine's path
    window.grab().save(str(ROOT / "docs" / "images" / f"{kind}.png"))


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ANTIQUA_HOME=home, ANTIQUA_SITE=home, QT_QPA_PLATFORM="offscreen")
        _application = create_application()
        window = new_window()
        Path(ROOT, "docs", "keys.md").write_text(keys_page(window), "utf-8")
        window.resize(1280, 760)
        window.show()
        _screenshot(window, "book", ["next-span", "confirm", "confirm"])
        _screenshot(window, "dictionary", ["next-passage", "next-passage", "confirm", "confirm"])
        window.close()


if __name__ == "__main__":
    main()
