"""Faults that users of similar tools have reported, where no other test file is their natural home."""

import subprocess
import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent

from app.window.commands import names_of
from corpus_io.errors import UserError
from corpus_io.runs import Origin
from models.dictionary.tagger import train
from tests.driver import wait_until
from tests.invented import document_of

SHIFT, PLAIN = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.NoModifier


def test_a_span_over_mixed_line_ends_is_saved_and_reopens(start, tmp_path):
    (tmp_path / "a.txt").write_bytes("\ufeffEr\rsagte: ad\r\nhoc\nund ging.".encode())
    user = start(tmp_path / "a.txt")
    user.find("ad hoc")
    user.press("L")
    assert start(tmp_path / "a.txt").spans() == [("ad\nhoc", "la")]


def test_a_cut_never_parts_a_letter_from_its_mark():
    document = document_of("u\u0364ber", "a.txt")
    document.cut([1])
    assert document.strings() == ["u\u0364", "ber"]


def test_accepting_all_is_bulk_undoable_and_never_trained_on(start, sample_dictionary):
    user = start(sample_dictionary, models=True)
    user.command("Accept all")
    assert set(user.document.spans("structure").rows["origin"]) == {Origin.BULK}
    with pytest.raises(UserError, match="no labels to learn from"):
        train([user.document])
    user.press("Ctrl+Z")
    assert set(user.document.spans("structure").rows["origin"]) == {Origin.PREDICTED}


@pytest.mark.skipif(sys.platform != "linux", reason="these are X11's key codes")
@pytest.mark.parametrize(
    ("character", "modifiers", "code", "bound_as"),
    [
        ("&", PLAIN, 10, "1"),
        ("1", SHIFT, 10, "1"),
        ("A", PLAIN, 24, "A"),
        ("Z", PLAIN, 29, "Z"),
        ("Д", SHIFT, 46, "Shift+L"),
    ],
    ids=["AZERTY digit row", "AZERTY digit", "AZERTY letter", "QWERTZ", "Cyrillic"],
)
def test_keys_are_understood_on_other_layouts(qapp, character, modifiers, code, bound_as):
    assert bound_as in names_of(
        QKeyEvent(QEvent.Type.KeyPress, ord(character), modifiers, code, 0, 0, character)
    )


def test_the_worker_never_loads_qt(start):
    found = []
    start().window.tasks.in_process("Asking", eval, ("sorted(__import__('sys').modules)",), found.append)
    wait_until(lambda: found)
    assert "app.operations.worker" in found[0]
    assert "PySide6" not in found[0]


def test_the_windows_process_never_loads_torch():
    script = "import sys, app.window.examination, models.dictionary.tagger; print('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "False\n"
