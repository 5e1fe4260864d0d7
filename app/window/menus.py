"""Menus made from the table of commands."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from app.window.commands import Command, KeyMap

MENUS = ("File", "Edit", "Label", "Go", "Review", "Dictionary", "Corpus", "Team", "Model", "View", "Help")


def fill_menu(menu: QMenu, commands: list[Command], keys: KeyMap, run: Callable[[Command], None]) -> None:
    menu.clear()
    for stale in menu.findChildren(QMenu):
        stale.deleteLater()
    submenus: dict[str, QMenu] = {}
    for command in commands:
        inner = command.menu.partition("/")[2]
        if command.opens_group:
            submenus.get(inner, menu).addSeparator()
        if inner and inner not in submenus:
            submenus[inner] = menu.addMenu(inner)
        action = submenus.get(inner, menu).addAction(command.title.replace("&", "&&"))
        action.setShortcut(QKeySequence(next(iter(keys.keys(command)), "")))
        # The key is only shown here. The window dispatches it, so that it works on any layout.
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.setShortcutVisibleInContextMenu(True)
        action.setEnabled(command.is_available())
        if command.is_checked and action.isEnabled():
            action.setCheckable(True)
            action.setChecked(command.is_checked())
        action.triggered.connect(partial(_trigger, run, command))


def _trigger(run: Callable[[Command], None], command: Command, _checked: bool = False) -> None:
    run(command)
