"""The Qt application and its first windows."""

import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtGui import QFontDatabase, QIcon
from PySide6.QtWidgets import QApplication

import resources
from app.window.feature_list import new_window


def create_application() -> QApplication:
    application = QApplication(sys.argv[:1])
    application.setApplicationName("Antiqua")
    application.setDesktopFileName("antiqua")
    application.setWindowIcon(QIcon(str(resources.FOLDER / "icon.svg")))
    application.setStyle("Fusion")
    for font in (resources.FOLDER / "fonts").glob("*.[ot]tf"):  # installers bring their own
        QFontDatabase.addApplicationFont(str(font))
    return application


def run(paths: Sequence[Path]) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # every edit is saved already
    application = create_application()
    window = new_window()
    window.show()
    window.open_paths(list(paths))
    return application.exec()
