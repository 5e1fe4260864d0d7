"""Every command with its keys, which can be changed here."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QKeySequenceEdit,
    QLineEdit,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from app.window.commands import Command, KeyMap, shown
from app.window.panels.picker import two_column_list
from app.window.panels.plain import plain_label

_ADVICE = "To change a key, choose its command and press Enter."


class KeySheet(QDialog):
    def __init__(self, parent: QWidget, commands: list[Command], keys: KeyMap) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keys")
        self.resize(620, 600)
        self._commands, self._keys = commands, keys
        self.filter = QLineEdit(placeholderText="Find a command or a key")
        self.rows = two_column_list()
        self.rows.setAccessibleName("Commands")
        self.advice = plain_label(_ADVICE, faint=True)
        self.recorder = QKeySequenceEdit(maximumSequenceLength=1)
        self.recorder.hide()
        buttons = QDialogButtonBox()
        reset = buttons.addButton("&Restore all default keys", QDialogButtonBox.ButtonRole.ResetRole)
        close = buttons.addButton("Close", QDialogButtonBox.ButtonRole.RejectRole)
        layout = QVBoxLayout(self)
        for widget in (self.filter, self.rows, self.advice, self.recorder, buttons):
            layout.addWidget(widget)
        for button in (reset, close):
            button.setAutoDefault(False)
        reset.clicked.connect(self._reset)
        buttons.rejected.connect(self.reject)
        self.filter.textChanged.connect(self._fill)
        self.filter.returnPressed.connect(self._record)
        self.rows.itemActivated.connect(self._record)
        self.recorder.editingFinished.connect(self._rebind)
        self._fill()

    def _fill(self) -> None:
        self.rows.clear()
        groups: dict[str, QTreeWidgetItem] = {}
        items = []
        for command in self._commands:
            keys = "  or  ".join(map(shown, self._keys.keys(command)))
            if self.filter.text().casefold() in f"{command.title} {keys}".casefold():
                menu = command.menu.partition("/")[0]
                if menu not in groups:
                    groups[menu] = self._heading(menu)
                items.append(QTreeWidgetItem(groups[menu], [command.title, keys]))
                items[-1].setData(0, Qt.ItemDataRole.UserRole, command.name)
        self.rows.expandAll()
        if items:
            self.rows.setCurrentItem(items[0])

    def _heading(self, title: str) -> QTreeWidgetItem:
        item = QTreeWidgetItem(self.rows, [title])
        font = item.font(0)
        font.setBold(True)
        item.setFont(0, font)
        return item

    def _current(self) -> Command | None:
        name = self.rows.currentIndex().siblingAtColumn(0).data(Qt.ItemDataRole.UserRole)
        return next((command for command in self._commands if command.name == name), None)

    def _record(self) -> None:
        if command := self._current():
            self.advice.setText(f"Press the new key for “{command.title}”, or Esc to keep it.")
            self.recorder.clear()
            self.recorder.show()
            self.recorder.setFocus()

    def _rebind(self) -> None:
        key, command = self.recorder.keySequence().toString(), self._current()
        self.recorder.clear()
        if not key or not command:
            return
        self.rows.setFocus()
        self.recorder.hide()
        losers = self._keys.rebind(command, key, self._commands) if key != "Esc" else []
        taken = "".join(f" It was the key of “{loser.title}”." for loser in losers)
        self.advice.setText(_ADVICE if key == "Esc" else f"{shown(key)} is now “{command.title}”.{taken}")
        self._fill()

    def _reset(self) -> None:
        self._keys.reset()
        self._fill()
