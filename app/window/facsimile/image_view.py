"""A page image that can be zoomed, with one line marked on it."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPixmap, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView

from corpus_io.source import PrintedLine

_ZOOM_STEP = 1.25
_MARK_COLOUR = "#1f5fa8"  # scans are light in any theme


class ImageView(QGraphicsView):
    def __init__(self) -> None:
        super().__init__()
        self._scene = QGraphicsScene(self)
        self.setScene(self._scene)
        self.setAccessibleName("Page image")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self.picture = self._scene.addPixmap(QPixmap())
        self.picture.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
        self.picture.setCacheMode(self.picture.CacheMode.DeviceCoordinateCache)
        pen = QPen(QColor(_MARK_COLOUR), 2)
        pen.setCosmetic(True)
        self.mark = self._scene.addRect(QRectF(), pen)
        self.zoom = 1.0  # 1 fits the page's width

    def show_image(self, image: QImage) -> None:
        self.picture.setPixmap(QPixmap.fromImage(image))
        self.setSceneRect(self.picture.boundingRect())
        self._fit()

    def show_place(self, line: PrintedLine | None, share_of_page: float) -> None:
        """Without a line's box, how far the caret is through the page's text has to do."""
        page = self.sceneRect()
        self.mark.setVisible(line is not None and not self.picture.pixmap().isNull())
        if line:
            box = QRectF(line.left, line.top, line.right - line.left, line.bottom - line.top)
            width, height = page.width(), page.height()
            self.mark.setRect(box.x() * width, box.y() * height, box.width() * width, box.height() * height)
            self.ensureVisible(self.mark, 0, self.height() // 4)
        else:
            middle = self.mapToScene(self.viewport().rect().center()).x()
            self.ensureVisible(QRectF(middle, page.height() * share_of_page, 1, 1), 0, self.height() // 3)

    def zoom_by(self, steps: float) -> None:
        self.zoom = min(max(self.zoom * _ZOOM_STEP**steps, 0.5), 8)
        self._fit()

    def _fit(self) -> None:
        factor = self.zoom * (self.viewport().width() - 2) / max(self.sceneRect().width(), 1)
        self.resetTransform()
        self.scale(factor, factor)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(event.angleDelta().y() / 120)
        else:
            super().wheelEvent(event)
