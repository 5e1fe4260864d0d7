import shutil

import pytest
import shiboken6

import resources
from app.window.feature_list import FEATURES
from app.window.features.predicting import Predicting
from app.window.main_window import MainWindow
from tests.driver import Driver


@pytest.fixture
def start(qtbot):
    """Opens windows. Without `models`, a window shows only the file's own labels, and is much quicker."""
    windows = []

    def new(path=None, *, models=False):
        window = MainWindow([feature for feature in FEATURES if models or feature is not Predicting])
        windows.append(window)
        window.show()
        window.activateWindow()
        qtbot.waitActive(window)
        return Driver(window).open(path) if path else Driver(window)

    yield new
    for window in filter(shiboken6.isValid, windows):
        if window.view:
            window.view.editor.session.unsaved.clear()
        window.close()


@pytest.fixture
def sample_book(tmp_path):
    return shutil.copy(resources.FOLDER / "samples" / "sample-book.xml", tmp_path / "book.xml")


@pytest.fixture
def sample_dictionary(tmp_path):
    return shutil.copy(resources.FOLDER / "samples" / "sample-dictionary.txt", tmp_path / "dictionary.txt")
