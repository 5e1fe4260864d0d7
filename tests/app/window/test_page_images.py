import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog

from app.operations.page_images import images_of_pages
from app.window.facsimile.page_images import PageImages
from tests.corpus_io.test_ocr import ALTO
from tests.driver import wait_until
from tests.invented import document_of, tei


def make_images(folder, *names):
    folder.mkdir(exist_ok=True)
    for number, name in enumerate(names, 1):
        image = QImage(200 * number, 100, QImage.Format.Format_RGB32)
        image.fill("white")
        image.save(str(folder / name))


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("https://example.org/s/B_10.tif", "b_2.png", ["b_10.png", "b_2.png"]),
        ("#f0010", "#f0011", ["b_10.png", None]),
        ("#surface", "", ["b_10.png", None]),
        ("", "", ["b_2.png", "b_10.png"]),
    ],
)
def test_images_are_matched_by_name_number_or_order(qapp, tmp_path, first, second, expected):
    make_images(tmp_path / "scans", "b_2.png", "b_10.png")
    facsimile = '<facsimile><surface xml:id="surface"><graphic url="b_10.jpg"/></surface></facsimile><text '
    source = tei(f'<pb facs="{first}"/><p>a</p><pb facs="{second}"/><p>b</p>').replace("<text ", facsimile)
    document = document_of(source, tmp_path / "a.xml")
    document.settings["image_folder"] = "scans"
    assert [path and path.name for path in images_of_pages(document)] == expected


def test_the_image_follows_the_caret_and_zooms(start, sample_book, tmp_path, monkeypatch):
    make_images(tmp_path / "scans", "1.png", "2.png", "3.png")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "scans"))
    user = start(sample_book)
    view = user.window.feature(PageImages).image_view
    user.press("F5")
    wait_until(lambda: view.picture.pixmap().width() == 200)
    user.press("Ctrl+End", "Ctrl+F5")
    wait_until(lambda: view.picture.pixmap().width() == 600)
    assert view.zoom > 1


def test_the_current_line_is_marked_on_an_ocr_page(start, tmp_path):
    make_images(tmp_path / "images", "p1.png")
    (tmp_path / "page.xml").write_text(ALTO)
    view = start(tmp_path / "page.xml").window.feature(PageImages).image_view
    wait_until(lambda: view.mark.isVisible() and view.picture.pixmap().width())
    assert view.mark.rect().getRect() == pytest.approx((20, 10, 32, 10))
