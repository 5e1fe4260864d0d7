"""Gather what installers hold beyond the wheel. This runs in the environment that is about to be frozen."""

import argparse
import shutil
import sys
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

import resources
from corpus_io.errors import UserError
from corpus_io.validation import schemas

FONTS = (
    *("Junicode*-Regular", "Junicode*-Italic", "Junicode*-Semi[Bb]old"),
    *("NotoSerif-Regular", "NotoSerif-Italic", "NotoSerif-Bold", "NotoSerifHebrew-Regular"),
    *("NotoSans-Regular", "NotoSans-Bold", "NotoNaskhArabic-Regular"),
)
FONT_PACKAGES = ("fonts-junicode", "fonts-noto-core")
_ICON_SIZE = 256


def copy_fonts(origin: Path, extras: Path) -> None:
    (extras / "fonts").mkdir()
    for name in FONTS:
        found = sorted(origin.rglob(f"{name}.[ot]tf"), key=lambda path: len(path.name))
        if not found:
            raise UserError(
                f"{origin} holds no font {name}. Install {' and '.join(FONT_PACKAGES)}, or give --fonts."
            )
        shutil.copy(found[0], extras / "fonts")
    for package in FONT_PACKAGES:  # Debian keeps the licences in doc/, beside fonts/
        shutil.copy(
            origin.parent / "doc" / package / "copyright", extras / "fonts" / f"{package}-licence.txt"
        )


def copy_schemas(origin: Path | None, extras: Path) -> None:
    (extras / "schemas").mkdir()
    for schema in (schemas.LEX0, schemas.TEI_ALL):
        path = schemas.find_schema(schema, origin) if origin else schemas.download_schema(schema)
        if not path:
            raise UserError(f"{origin} holds no {schema.file_names[0]}.")
        shutil.copyfile(path, extras / "schemas" / path.name)


def copy_encoder(extras: Path) -> None:
    import torch

    from models.dictionary.thorough import location

    if torch.version.cuda:
        raise UserError(
            "This torch is a CUDA build of several GB. docs/installation.md says how to get the CPU one."
        )
    folder = location.readiness().folder or location.download_encoder()
    (extras / "encoder").mkdir()
    for name in location.FILES:
        shutil.copyfile(folder / name, extras / "encoder" / name)


def draw_icons(extras: Path) -> None:
    image = QImage(_ICON_SIZE, _ICON_SIZE, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(resources.FOLDER / "icon.svg")).render(painter)
    for suffix in (".ico", ".icns"):
        image.save(str(extras / f"icon{suffix}"))


def main() -> None:
    parser = argparse.ArgumentParser()
    for name in ("extras", "--fonts", "--schemas"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--encoder", action="store_true")
    arguments = parser.parse_args()
    try:
        copy_fonts(arguments.fonts, arguments.extras)
        copy_schemas(arguments.schemas, arguments.extras)
        draw_icons(arguments.extras)
        if arguments.encoder:
            copy_encoder(arguments.extras)
    except UserError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
