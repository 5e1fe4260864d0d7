from app.window.features.touring import Touring
from app.window.features.viewing import Viewing
from app.window.panels.manual import Manual
from app.window.theme import DARK


def test_with_no_file_the_sample_opens_and_the_tour_follows_the_keys_once(start):
    user = start(models=True)
    user.window.open_paths([])
    user.settle()
    tour = user.window.feature(Touring)
    for number, key in enumerate(["Tab", "Return", "I", "Ctrl+Z", "Alt+Left", "Del"], 1):
        assert tour.text.text().startswith(f"{number} of 7")
        user.press(key)
    user.command("Open the sample book")
    user.settle()
    assert tour.banner.isHidden()


def test_the_manual_opens_offline_and_its_links_lead_on(start, sample_book):
    user = start(sample_book)
    user.press("Shift+F1")
    manual = user.window.findChild(Manual)
    assert manual.page.toPlainText().startswith("Books")
    manual.page.anchorClicked.emit("formats.md")
    assert manual.page.toPlainText().startswith("Formats")


def test_theme_zoom_and_panels_are_remembered(start, sample_book):
    user = start(sample_book)
    user.command("Dark theme")
    user.command("Show the outline")
    user.press("Ctrl++")
    user.window.close()
    window = start(sample_book).window
    assert (window.theme, window.view.text_size) == (DARK, 22)
    assert window.feature(Viewing).docks["outline"].isHidden()


def test_it_fits_a_small_screen(start, sample_dictionary):
    needed = start(sample_dictionary).window.minimumSizeHint()
    assert needed.width() <= 1366
    assert needed.height() <= 700
