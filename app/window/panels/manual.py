"""The manual, read offline."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QTextDocument
from PySide6.QtWidgets import QDialog, QHBoxLayout, QListWidget, QTextBrowser, QWidget

import resources

_FIRST_PAGES = ("books", "dictionaries", "corpora", "keys")
_IMAGE_WIDTH = 680


def manual_folder() -> Path:
    """Built packages hold the manual. A checkout has it in docs/."""
    bundled = resources.FOLDER / "manual"
    return bundled if bundled.is_dir() else resources.FOLDER.parent / "docs"


class _Page(QTextBrowser):
    def loadResource(self, kind: int, address: QUrl | str) -> object:
        if kind != QTextDocument.ResourceType.ImageResource:
            return super().loadResource(kind, address)
        image = QImage(str(manual_folder() / "images" / QUrl(address).fileName()))
        width = round(_IMAGE_WIDTH * self.devicePixelRatio())
        if image.width() > width:
            image = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(max(image.width() / _IMAGE_WIDTH, 1))
        return image


class Manual(QDialog):
    def __init__(self, parent: QWidget, page: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Antiqua's manual")
        self.resize(1000, 660)
        first = [manual_folder() / f"{name}.md" for name in _FIRST_PAGES]
        self._paths = [
            path for path in dict.fromkeys([*first, *sorted(manual_folder().glob("*.md"))]) if path.exists()
        ]
        self.titles = QListWidget()
        self.titles.setAccessibleName("Pages")
        self.titles.setFixedWidth(220)
        self.titles.addItems(
            [path.read_text("utf-8").partition("\n")[0].lstrip("# ") for path in self._paths]
        )
        self.page = _Page(openLinks=False)
        self.page.document().setDocumentMargin(16)
        row = QHBoxLayout(self)
        row.addWidget(self.titles)
        row.addWidget(self.page)
        self.titles.currentRowChanged.connect(
            lambda row: self.page.setSource(QUrl.fromLocalFile(self._paths[row]))
        )
        self.page.anchorClicked.connect(self._follow)
        self._follow(QUrl(f"{page}.md"))

    def _follow(self, link: QUrl) -> None:
        names = [path.name for path in self._paths]
        if link.scheme() == "https":
            QDesktopServices.openUrl(link)
        elif link.fileName() in names:
            self.titles.setCurrentRow(names.index(link.fileName()))
