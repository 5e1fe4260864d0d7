"""Invented entries for the tests, written as `{label/language text}`, and Jing as their judge."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from corpus_io.document import Document, Kind
from corpus_io.layer import LANGUAGE, LAYOUT, STRUCTURE, Layout
from corpus_io.readers import read_source
from corpus_io.runs import Origin, Runs, Span
from corpus_io.source import Source
from tests.shared_data import shared

LEX0_SCHEMA, P5_SCHEMA = "schemas/lex-0-v0.9.5.rng", "schemas/tei_all.rng"
_PART = re.compile(r"\{([^\s/]+)(?:/(\S+))? ([^}]*)\}|([^\w\s])|[\w\s]")


def dictionary(*entries, origin=Origin.CONFIRMED):
    """An entry a line. Signs outside braces are punctuation; `excluded` and `marker` are layout."""
    text, starts = "", []
    spans = {STRUCTURE: [], LANGUAGE: [], LAYOUT: []}
    for entry in entries:
        starts.append(len(text))
        for found in _PART.finditer(entry + "\n"):
            label, language, words, sign = found.groups()
            start, text = len(text), text + (words or found[0])
            if label or sign:
                layer = LAYOUT if label in ("excluded", "marker") else STRUCTURE
                spans[layer].append(Span(start, len(text), label or "pc", origin))
            if language:
                spans[LANGUAGE].append(Span(start, len(text), language, origin))
    document = Document(Source(Path("invented.txt"), text.encode()), text)
    document.settings["kind"] = Kind.DICTIONARY
    document.mark_passages(starts, [Layout.ENTRY] * len(starts))
    for layer, layer_spans in spans.items():
        document.write(Runs.from_spans(layer, layer_spans))
    return document


def reopened(xml):
    return read_source(Source(Path("export.xml"), xml))


def labels(document, layer=STRUCTURE):
    spans = document.spans(layer)
    return [(span.label, document.text[span.start : span.end]) for span in spans if span.label != "pc"]


def jing(schema, files, folder):
    """What Jing has against these files: nothing if all are valid."""
    if not shutil.which("jing"):
        pytest.skip("jing is not installed")
    paths = [folder / f"{Path(schema).stem}-{number}.xml" for number in range(len(files))]
    for path, xml in zip(paths, files, strict=True):
        path.write_bytes(xml)
    result = subprocess.run(["jing", shared(schema), *paths], capture_output=True, text=True)
    return (result.stdout or result.stderr) if result.returncode else ""
