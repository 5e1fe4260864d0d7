"""The Qt application and its first windows."""

import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFileOpenEvent, QFontDatabase, QIcon
from PySide6.QtWidgets import QApplication

import resources
from app.operations import log
from app.operations.memory import return_freed_memory
from app.window.feature_list import new_window
from app.window.main_window import MainWindow


class _Application(QApplication):
    def event(self, event: QEvent) -> bool:
        """macOS hands over double-clicked files by an event, not as arguments."""
        if isinstance(event, QFileOpenEvent):
            for window in MainWindow.all()[:1]:
                window.open_paths([Path(event.file())])
        return super().event(event)


def create_application() -> QApplication:
    application = _Application(sys.argv[:1])
    sys.setswitchinterval(0.001)  # how long a background thread may keep a key waiting
    return_freed_memory()
    application.setApplicationName("Antiqua")
    application.setDesktopFileName("antiqua")
    application.setWindowIcon(QIcon(str(resources.FOLDER / "icon.svg")))
    application.setStyle("Fusion")
    for font in (resources.FOLDER / "fonts").glob("*.[ot]tf"):  # installers bring their own
        QFontDatabase.addApplicationFont(str(font))
    return application


def report_unexpected(_kind: type[BaseException], error: BaseException, _trace: TracebackType | None) -> None:
    message = log.unexpected(error)
    for window in MainWindow.all():
        window.notices.show_notice(message)


def run(paths: Sequence[Path]) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # every edit is saved already
    application = create_application()
    sys.excepthook = report_unexpected
    window = new_window()
    window.show()
    window.open_paths(list(paths))
    return application.exec()
