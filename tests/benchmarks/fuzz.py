"""Fuzz one reader, and export whatever it accepts: python -m tests.benchmarks.fuzz READER [SECONDS]

Anything but a UserError is a fault, and so is an input that takes more than the time limit.
"""

import json
import random
import re
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["corpus_io"]):
    from app.operations.exporting import ExportOptions, Format, render
    from corpus_io import corrections
    from corpus_io.errors import UserError
    from corpus_io.tei import vocabulary
    from tests.corpus_io.test_ocr import ALTO, HOCR, PAGE, zipped
    from tests.invented import GUESS, document_of, tei

_BOOK = tei(
    '<div><head>Kopf</head><pb n="1" facs="#f"/>'
    "<p>a-<lb/><fw>x</fw>b &e; &#x17F; "
    '<hi rend="i">c<note>d</note></hi>'
    f'<foreign xml:lang="la" {GUESS}>ad <w>hoc</w></foreign><choice><sic>u</sic><corr>v</corr></choice>'
    "<app><rdgGrp><lem>l</lem></rdgGrp></app>"
    '<q xml:lang="fre">ou<lb break="no"/>i</q><![CDATA[ k]]></p></div>',
    "<!DOCTYPE TEI SYSTEM 'x' [<!ENTITY e 'f <hi>g</hi>'>]>",
)
_DICTIONARY = tei(
    '<entry xml:id="a"><form><orth>Abend</orth></form><gram>m.</gram><sense n="1"><def>spät</def>'
    '<cit type="translation" xml:lang="la"><quote>vesper</quote></cit>'
    "<xr>s. <ref>Abend</ref></xr></sense></entry>"
)
_SPANS = [
    {"start": 0, "end": 2, "layer": "language", "label": "lat", "origin": "bulk", "confidence": 0.5},
    {"start": 3, "end": 5, "layer": "structure", "label": "def"},
]
_RECORDS = [
    {"id": 1, "matrix": "de", "text": "ad hoc-\nx y", "spans": spans, "excluded": [[10, 11]]}
    for spans in (_SPANS[:1], _SPANS)
]
SEEDS = {
    "tei": ("a.xml", [_BOOK, _DICTIONARY]),
    "text": ("a.txt", ["Titel\r\n\r\nKuͤn-\nſte, 𝔄 12\fἀρχή", "für".encode("utf-16"), "für".encode("cp1252")]),
    "jsonl": ("a.jsonl", [json.dumps(record) for record in _RECORDS]),
    "conll": (
        "a.conll",
        [
            "# global.columns = FORM LANGUAGE STRUCTURE ORIGIN\n# matrix = de\nad\tla\tB-def\tbulk\n",
            "a lang1\n\nb lang2",
        ],
    ),
    "page": ("a.xml", [PAGE]),
    "alto": ("a.xml", [ALTO]),
    "hocr": ("a.hocr", [HOCR]),
    "zip": ("a.zip", [zipped({"1.xml": PAGE, "2.hocr": HOCR})]),
}


_NODE = re.compile(rb"<(\w+)[^<>]*>[^<>]*</\1>|<\w+[^<>]*/>|(?<=>)[^<>]+(?=<)")
_VALUE = re.compile(rb'(?<==")[^"]*(?=")|(?<=": )[^,{}\\[\\]]+')
_ODD_VALUES = [
    b"",
    b" ",
    b"-1",
    b"1e999",
    b"nan",
    b"null",
    b"true",
    b"[]",
    b"la",
    b"?",
    b"#",
    b"a b",
    "\u0364²".encode(),
]
_NAMES = sorted(
    vocabulary.WRAPPABLE | vocabulary.UNREAD | vocabulary.SEPARATE_WORDS | set(vocabulary.PASSAGES)
)


def mutate(data, largest, seed):
    """Changed bytes seldom stay well-formed, so most changes move, wrap or empty a whole node or value."""
    choose = random.Random(seed).choice
    nodes, values = list(_NODE.finditer(data)), list(_VALUE.finditer(data))
    if not nodes + values or seed % 4 == 0:
        return atheris.Mutate(data, largest)
    place = choose(nodes + values)
    if place in values:
        new = choose([*_ODD_VALUES, choose(values)[0]])
    else:
        name = choose([*(each.encode() for each in _NAMES), *re.findall(rb"<(\w+)", data)])
        language = choose([b"", b"", b' xml:lang="fr"'])
        wrapped = b"<%s%s>%s</%s>" % (name, language, place[0], name)
        new = choose(
            [b"", place[0] + choose(nodes)[0], choose(nodes)[0], choose(_ODD_VALUES), wrapped, wrapped]
        )
    return (data[: place.start()] + new + data[place.end() :])[:largest]


def try_input(name, data):
    try:
        document = document_of(data, name)
    except UserError:
        return
    first = len(data) % len(document)
    corrections.label(document, "language", first, min(first + 3, len(document)), "fr").apply(document)
    for chosen in Format:
        with suppress(UserError):
            render(document, ExportOptions(chosen))


def main(reader, seconds="600"):
    name, seeds = SEEDS[reader]
    corpus = Path(tempfile.mkdtemp(prefix=f"antiqua-fuzz-{reader}-"))
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_bytes(seed.encode() if isinstance(seed, str) else seed)
    options = [
        f"-max_total_time={seconds}",
        "-timeout=60",
        "-seed=1",
        f"-artifact_prefix={corpus}/",
        str(corpus),
    ]
    atheris.Setup([sys.argv[0], *options], lambda data: try_input(name, data), custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
