"""Show the image of the page that the caret is on."""

import os
from bisect import bisect_right
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QImage, QImageReader
from PySide6.QtWidgets import QFileDialog, QVBoxLayout, QWidget

from app.operations.page_images import images_in, images_of_pages
from app.window.commands import Command
from app.window.editor import Editor
from app.window.facsimile.image_view import ImageView
from app.window.feature import Feature
from app.window.features.viewing import Viewing
from app.window.main_window import MainWindow
from app.window.panels.plain import OneLine
from corpus_io.edit import Edit
from corpus_io.errors import UserError

_DELAY_MILLISECONDS = 50
_WIDEST = 2_400  # pixels; more shows no more, and is slow to draw


class PageImages(Feature):
    _loaded = Signal(object, QImage)

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.caption, self.image_view = OneLine(200), ImageView()
        panel = QWidget()
        column = QVBoxLayout(panel)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.caption)
        column.addWidget(self.image_view, 1)
        self.dock = window.add_panel("Page", panel, Qt.DockWidgetArea.LeftDockWidgetArea)
        self._images: list[Path | None] = []
        self._wanted: Path | None = None
        self._loader = ThreadPoolExecutor(1)
        self._loaded.connect(self._on_loaded)
        self._delay = QTimer(self, singleShot=True, interval=_DELAY_MILLISECONDS)
        self._delay.timeout.connect(self._follow)

    def commands(self) -> Iterable[Command]:
        command = partial(self.command, menu="View/Page image")
        yield command(
            "page-image", "Show the page image", run=self._toggle, checked=self.dock.isVisible, group=True
        )
        yield command("image-folder", "Choose the folder of page images…", run=self._choose_folder)
        for name, title, steps in (("in", "Larger", 1), ("out", "Smaller", -1)):
            zoom = partial(self._zoom, steps)
            yield command(f"image-zoom-{name}", f"{title} page image", run=zoom, when=self.dock.isVisible)

    def opened(self, editor: Editor) -> None:
        editor.moved.connect(lambda: self.dock.isVisible() and self._delay.start())
        editor.edited.connect(self._on_edit)
        if editor.document.source.is_ocr or editor.document.settings.get("image_folder"):
            self._look_for_images()

    def closing(self) -> None:
        self._delay.stop()
        self._images, self._wanted = [], None
        self.image_view.show_image(QImage())
        self.dock.hide()

    def shut_down(self) -> None:
        self._loader.shutdown(cancel_futures=True)

    def _on_edit(self, edit: Edit | None) -> None:
        if edit and "image_folder" in edit.settings_after:
            self._look_for_images()

    def _look_for_images(self) -> None:
        self._images = images_of_pages(self.document)
        self.dock.setVisible(any(self._images))
        if any(self._images):
            self.window.feature(Viewing).docks[
                "outline"
            ].hide()  # they share a side, and the page needs it all
            self.window.resizeDocks([self.dock], [self.window.width() // 3], Qt.Orientation.Horizontal)
            self._delay.start()

    def _toggle(self) -> None:
        if self.dock.isVisible():
            self.dock.hide()
            return
        self._look_for_images()
        if not any(self._images):
            self._choose_folder()

    def _choose_folder(self) -> None:
        if not self.document.pages:
            raise UserError("This text has no page breaks, so no image can be matched to it.")
        home = self.document.source.path.parent
        if not (
            folder := QFileDialog.getExistingDirectory(self.window, "The folder of page images", str(home))
        ):
            return
        if not images_in(Path(folder)):
            raise UserError(f"{folder} holds no JPEG, PNG or TIFF image.")
        with suppress(ValueError):  # on another Windows drive
            folder = Path(os.path.relpath(folder, home)).as_posix()
        self.editor.change_settings("Choose the page images", image_folder=folder)

    def _zoom(self, steps: int) -> None:
        self.image_view.zoom_by(steps)
        self._follow()

    def _follow(self) -> None:
        if not self._images:
            return
        document = self.document
        offset = int(document.starts[self.editor.token])
        number = max(bisect_right(document.pages, offset, key=lambda page: page.offset) - 1, 0)
        page, path = document.pages[number], self._images[number]
        if path != self._wanted or not path:
            self._wanted = path
            self.caption.set_text(f"Page {page.title}: {path.name if path else 'no image'}")
            self.image_view.show_image(QImage())
            if path:
                self._loader.submit(self._load, path)
        lines = document.printed_lines
        place = bisect_right(lines, offset, key=lambda line: line.offset) - 1
        end = next((each.offset for each in document.pages[number + 1 : number + 2]), len(document.text))
        line = lines[place] if place >= 0 and lines[place].offset >= page.offset else None
        self.image_view.show_place(line, (offset - page.offset) / max(end - page.offset, 1))

    def _load(self, path: Path) -> None:
        if path == self._wanted:  # pages that were only passed through are skipped
            reader = QImageReader(str(path))
            reader.setAutoTransform(True)
            if reader.size().width() > _WIDEST:
                reader.setScaledSize(reader.size() * (_WIDEST / reader.size().width()))
            self._loaded.emit(path, reader.read())

    def _on_loaded(self, path: Path, image: QImage) -> None:
        if path == self._wanted:
            if image.isNull():
                self.caption.set_text(f"{path.name} cannot be read as an image")
            self.image_view.show_image(image)
            self._follow()
