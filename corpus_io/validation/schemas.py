"""Find the schemas, which are not part of Antiqua, or download them when the user asks."""

import http.client
import re
import urllib.request
from pathlib import Path
from typing import NamedTuple

from lxml import etree

import resources
from corpus_io.atomic import write_atomically
from corpus_io.errors import file_error, naming_file
from corpus_io.folders import data_folder, site_folder
from corpus_io.validation.relax_ng import NAMESPACE

_LARGEST = 20_000_000  # bytes
_PATIENCE = 30  # seconds
_LEX0_ROOT = re.compile(rb"""<(?:\w+:)?TEI\s[^>]*\btype\s*=\s*["']lex-0["']""")


class Schema(NamedTuple):
    title: str
    file_names: tuple[str, ...]  # a download takes the first
    address: str


LEX0 = Schema(
    "TEI Lex-0 0.9.5",
    ("lex-0-v0.9.5.rng", "lex-0.rng"),
    "https://raw.githubusercontent.com/BCDH/tei-lex-0/gh-pages/releases/v0.9.5/schema/lex-0.rng",
)
TEI_ALL = Schema(
    "TEI P5 4.12",
    ("tei_all.rng",),
    "https://www.tei-c.org/Vault/P5/4.12.0/xml/tei/custom/schema/relaxng/tei_all.rng",
)


def schema_for(xml: bytes) -> Schema:
    return LEX0 if _LEX0_ROOT.search(xml) else TEI_ALL


def user_folder() -> Path:
    return data_folder() / "schemas"


def find_schema(schema: Schema, folder: Path | None = None) -> Path | None:
    """In the folder that the user picks, or else among her downloads or those that an installer brought."""
    folders = [folder] if folder else [user_folder(), site_folder() / "schemas", resources.FOLDER / "schemas"]
    paths = (place / name for place in folders for name in schema.file_names)
    return next((path for path in paths if path.is_file()), None)


def download_schema(schema: Schema) -> Path:
    """Fetch it from its publisher into the user's folder. Call this only when she asks for it."""
    try:
        with urllib.request.urlopen(schema.address, timeout=_PATIENCE) as response:
            data = response.read(_LARGEST)
        root = etree.fromstring(data, etree.XMLParser(no_network=True, resolve_entities=False)).tag
    except (OSError, http.client.HTTPException) as error:
        cause = f"cannot be downloaded ({error}). Save it with a browser in {user_folder()}"
        raise file_error(schema.address, cause) from error
    except etree.XMLSyntaxError:
        root = ""
    if root != f"{{{NAMESPACE}}}grammar":
        raise file_error(schema.address, "did not send a whole RELAX NG schema. Nothing was saved.")
    with naming_file(user_folder(), "created"):
        user_folder().mkdir(parents=True, exist_ok=True)
    path = user_folder() / schema.file_names[0]
    write_atomically(path, data)
    return path
