"""`antiqua doctor`, and the defaults that an admin sets for a whole site."""

import os
import subprocess
import sys

import pytest

from app.operations import system_libraries
from app.window.commands import Command, KeyMap
from app.window.launch import check_system
from app.window.preferences import Preferences
from corpus_io.errors import UserError
from corpus_io.scheme import scheme_of
from tests.invented import document_of


@pytest.fixture
def site(own_home):
    (own_home / "site").mkdir()
    return own_home / "site"


def doctor(tmp_path):
    without_encoder = os.environ | {"HF_HOME": str(tmp_path), "TMPDIR": str(tmp_path)}
    return subprocess.run(
        [sys.executable, "-m", "app", "doctor"], capture_output=True, text=True, env=without_encoder
    )


def test_the_doctor_passes_and_leaves_nothing_behind(tmp_path):
    result = doctor(tmp_path)
    assert (result.returncode, result.stdout.splitlines()[-1]) == (0, "This installation works.")
    assert not list(tmp_path.glob("antiqua*"))


def test_the_doctor_fails_on_a_damaged_model_of_the_site(site, tmp_path):
    (site / "dictionary.antiqua-model").write_text("no model")
    result = doctor(tmp_path)
    assert (result.returncode, "dictionary.antiqua-model" in result.stdout.splitlines()[-1]) == (1, True)


def test_the_sites_scheme_and_keys_are_the_defaults(site):
    (site / "book.toml").write_text('labels = [{ layer = "language", name = "pl", key = "L" }]')
    (site / "keys.toml").write_text('undo = ["F12"]')
    assert scheme_of(document_of("Wort", "a.txt")).find("language", "pl").key == "L"
    assert KeyMap(Preferences()).keys(Command("undo", "Undo", "Edit", print)) == ["F12"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs system libraries")
def test_a_missing_library_is_named_with_its_package(monkeypatch):
    monkeypatch.setitem(system_libraries.FOR_QT, "libinvented.so.9", "libinvented9")
    with pytest.raises(UserError, match=r"libinvented\.so\.9.*\n.*apt-get install libinvented9"):
        check_system()


def test_the_model_runtime_is_told_to_send_nothing(monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    script = "import os, models; print(os.environ['ORT_DISABLE_TELEMETRY'])"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "1\n"
