# The one PyInstaller spec, for every system and both editions. It freezes the installed wheel.
import os
import re
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

import resources

sys.path.append(SPECPATH)
from licences import write_licences

extras = Path(os.environ["ANTIQUA_EXTRAS"])
installed = resources.FOLDER.parent

# Commands and models are imported by name, so PyInstaller cannot find them by itself.
own_modules = [
    ".".join(path.relative_to(installed).with_suffix("").parts).removesuffix(".__init__")
    for package in ("app", "corpus_io", "models")
    for path in (installed / package).rglob("*.py")
    if path.stem != "__main__"
]
unused = ["tkinter", "PySide6.QtNetwork", "PySide6.QtQml", "PySide6.QtOpenGL"]
unused += ["onnxruntime.transformers", "onnxruntime.tools", "transformers", "setuptools", "pytest"]
analysis = Analysis(
    [str(installed / "app" / "__main__.py")],
    hiddenimports=own_modules + collect_submodules("chardet") + collect_submodules("pycrfsuite"),
    datas=[
        *collect_data_files("resources"),
        *collect_data_files("chardet"),
        *copy_metadata("antiqua"),
        *((str(folder), f"resources/{folder.name}") for folder in extras.iterdir() if folder.is_dir()),
    ],
    excludes=unused,
)

# Parts of Qt that only its plugins pull in. A GTK theme would also bring all of the build machine's GTK.
unwanted = re.compile(
    r"Qt6(Qml|Quick|Pdf|VirtualKeyboard|Network|EglFS)|translations|platformthemes.libqgtk|plugins.(tls|generic|egl)"
    r"|libq(eglfs|vnc|linuxfb|vkkhrdisplay|minimal|pdf)|virtualkeyboard|opengl32sw|libonnxruntime\.so|torch.(include|test)\b"
    r"|lib(gtk|gdk|atk|atspi|cairo|pango|epoxy)",
    re.IGNORECASE,
)
analysis.binaries = [each for each in analysis.binaries if not unwanted.search(each[0])]
analysis.datas = [each for each in analysis.datas if not unwanted.search(each[0])]

licences = extras / "LICENCES.txt"
write_licences(licences, [name for name, _, _ in analysis.pure], [path for _, path, _ in analysis.binaries])
analysis.datas.append((licences.name, str(licences), "DATA"))

archive = PYZ(analysis.pure)
icon = {"win32": str(extras / "icon.ico"), "darwin": str(extras / "icon.icns")}.get(sys.platform)
# On Windows a program either has a console or has none, so the window gets a program of its own.
consoles = {"antiqua": sys.platform != "darwin"} | ({"antiqua-window": False} if sys.platform == "win32" else {})
programs = [
    EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)
    for name, console in consoles.items()
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="antiqua", upx=False)

if sys.platform == "darwin":
    opens = {"CFBundleTypeName": "Antiqua project", "CFBundleTypeExtensions": ["antiqua"], "CFBundleTypeRole": "Editor"}
    plist = {"CFBundleDocumentTypes": [opens], "NSHighResolutionCapable": True}
    BUNDLE(folder, name="Antiqua.app", icon=icon, bundle_identifier="antiqua", version=version("antiqua"), info_plist=plist)
