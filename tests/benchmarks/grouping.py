"""How much of Vuk's own TEI the grouping recovers from gold labels, and the exports' time and validity."""

import shutil
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np
from lxml import etree

from app.operations.opening import open_document
from app.operations.tagging import tag_document
from corpus_io.dictionary.entry import Part
from corpus_io.dictionary.grouping import group_entries
from corpus_io.dictionary.lex0 import write_lex0
from corpus_io.dictionary.p5 import write_p5
from corpus_io.dictionary.preview import preview
from corpus_io.document import Kind
from corpus_io.languages import canonical
from corpus_io.readers import load, read, read_source
from tests.benchmarks.support import print_table, unpacked
from tests.corpus_io.dictionary.labelled import LEX0_SCHEMA, P5_SCHEMA, jing
from tests.shared_data import DATA

GOLD = DATA / "gold" / "vuk-1818.jsonl.xz"
PLAIN_TEXTS = {
    "Vuk": "dictionaries/vuk-1818.txt",
    "Ruland": "dictionaries/ruland-1612.txt",
    "Lacombe": "awkward/ocr/lacombe-1874-brown-full.txt",
}
LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


def _squeezed(texts):
    return "".join("".join(texts).split())


def _translation(texts, language):
    return _squeezed(texts), language


def senses_of_edition(entry):
    """The equivalents that each sense holds itself. An example's translation is not one."""
    return [
        tuple(
            _translation(quote.itertext(), canonical(quote.get(LANGUAGE) or cit.get(LANGUAGE) or ""))
            for cit in sense.iterfind("{*}cit[@type='translation']")
            for quote in cit.iterfind("{*}quote")
        )
        for sense in entry.iter("{*}sense")
    ]


def senses_of_grouping(entry):
    return [
        tuple(
            _translation(piece.text, piece.language.label)
            for child in sense.children
            if getattr(child, "kind", None) == Part.EQUIVALENT
            for piece in [child.piece("cittrans")]
        )
        for sense in entry.groups(Part.SENSE)
    ]


def senses_of_flat_labels(entry):
    """The baseline: one sense an entry, with every translation in it."""
    return [tuple(_translation(p.text, p.language.label) for p in entry.flat if p.role == "cittrans")]


def paired_entries():
    """Each gold entry beside the next one of the edition that opens with the same text."""
    [path] = unpacked("dictionaries/tei.tar.xz").rglob("VSK*.xml")
    edition = iter(
        etree.parse(path).xpath("//*[local-name()='entry'][not(ancestor::*[local-name()='entry'])]")
    )
    pairs = []
    for entry in group_entries(read(GOLD)):
        opening = _squeezed(entry.flat[0].text)
        pairs.append((entry, next(e for e in edition if _squeezed(e.itertext()).startswith(opening))))
    return pairs


def recovery(pairs, senses_of):
    """For senses and for equivalents: how many the edition has, recall and precision."""
    views = {
        "senses with translations": lambda senses: Counter(sense for sense in senses if sense),
        "translation equivalents": lambda senses: Counter(item for sense in senses for item in sense),
        "all senses": Counter,
    }
    scores = {}
    for name, view in views.items():
        counts = [(view(senses_of(ours)), view(senses_of_edition(theirs))) for ours, theirs in pairs]
        found, due, given = np.sum([((a & b).total(), b.total(), a.total()) for a, b in counts], axis=0)
        scores[name] = int(due), found / due, found / given
    return scores


def _timed(work, *arguments):
    """The result, and the seconds of CPU. An export uses one core."""
    start = time.process_time()
    result = work(*arguments)
    return result, time.process_time() - start


def _dictionaries():
    source = load(GOLD)
    source.data *= 4
    yield "Vuk four times over, gold labels", read_source(source)
    yield "Littré, gold labels", read(DATA / "gold" / "littre-1873.jsonl.xz")
    for name, path in PLAIN_TEXTS.items():
        document = open_document(DATA / path, Kind.DICTIONARY)
        tag_document(document)
        yield f"{name}, predicted", document


def _export_row(name, document, folder):
    previews = [_timed(preview, document, *entry)[1] for entry in document.entries()[:300]]
    row = [name, len(document), 1000 * np.median(previews)]
    for write, schema in ((write_lex0, LEX0_SCHEMA), (write_p5, P5_SCHEMA)):
        xml, seconds = _timed(write, document)
        faults = len(jing(schema, [xml], folder).splitlines()) if shutil.which("jing") else "not installed"
        row += seconds, faults
    return row


def main():
    pairs = paired_entries()
    ours, flat = recovery(pairs, senses_of_grouping), recovery(pairs, senses_of_flat_labels)
    header = ["", "in the edition", "recall", "precision", "recall, ungrouped", "precision, ungrouped"]
    print_table("Grouping Vuk's gold labels", header, [[name, *ours[name], *flat[name][1:]] for name in ours])
    del pairs
    with tempfile.TemporaryDirectory() as folder:
        rows = [_export_row(name, document, Path(folder)) for name, document in _dictionaries()]
    header = ["", "tokens", "preview, median ms", "Lex-0, s", "Jing's errors", "P5, s", "Jing's errors"]
    print_table("Dictionary exports", header, rows)


if __name__ == "__main__":
    main()
