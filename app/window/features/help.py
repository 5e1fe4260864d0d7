"""The command palette, the key sheet and the manual."""

from collections.abc import Iterable

from app.window.commands import Command
from app.window.feature import Feature, always
from app.window.panels.key_sheet import KeySheet
from app.window.panels.picker import Choice, Picker


class Help(Feature):
    def commands(self) -> Iterable[Command]:
        yield self.command("palette", "Find a command…", "Help", self._show_palette, always)
        yield self.command("key-sheet", "Keys…", "Help", self._show_keys, always)
        yield self.command("manual", "Manual…", "Help", self._show_manual, always)
        yield self.command("about", "About Antiqua", "Help", self._show_about, always)

    def _show_manual(self) -> None:
        from app.window.panels.manual import Manual

        Manual(self.window, "dictionaries" if self.has_dictionary() else "books").show()

    def _show_about(self) -> None:
        from importlib.metadata import version

        licences = "The program is under the MIT licence, and its models are under CC BY-SA 4.0."
        self.window.notices.show_success(f"Antiqua {version('antiqua')}. {licences}")

    def _show_palette(self) -> None:
        window = self.window
        choices = [
            Choice(
                f"{command.menu.partition('/')[0]}: {command.title}", window.keys.first_key(command), command
            )
            for command in window.commands.values()
            if command.is_available() and command.name != "palette"
        ]
        if command := Picker(window, "Find a command", choices).choose():
            window.run(command)

    def _show_keys(self) -> None:
        sheet = KeySheet(self.window, list(self.window.commands.values()), self.window.keys)
        sheet.exec()
        sheet.deleteLater()
        self.window.refresh_commands()
