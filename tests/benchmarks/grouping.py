"""How much of Vuk's own TEI the grouping recovers from gold labels, and how long an export takes."""

import time
from collections import Counter

import numpy as np
from lxml import etree

from corpus_io.dictionary.entry import Part
from corpus_io.dictionary.grouping import group_entries
from corpus_io.dictionary.lex0 import write_lex0
from corpus_io.dictionary.p5 import write_p5
from corpus_io.dictionary.preview import preview
from corpus_io.languages import canonical
from corpus_io.readers import load, read, read_source
from tests.benchmarks.support import print_table, unpacked
from tests.shared_data import DATA

GOLD = DATA / "gold" / "vuk-1818.jsonl.xz"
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
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def main():
    pairs = paired_entries()
    ours, flat = recovery(pairs, senses_of_grouping), recovery(pairs, senses_of_flat_labels)
    header = ["", "in the edition", "recall", "precision", "recall, ungrouped", "precision, ungrouped"]
    print_table("Grouping Vuk's gold labels", header, [[name, *ours[name], *flat[name][1:]] for name in ours])
    source = load(GOLD)
    source.data *= 4
    document = read_source(source)
    previews = [1000 * _timed(preview, document, *entry) for entry in document.entries()[:1000]]
    row = [len(document), _timed(write_lex0, document), _timed(write_p5, document), np.median(previews)]
    print_table(
        "Export of Vuk, four times over", ["tokens", "Lex-0, s", "P5, s", "preview, median ms"], [row]
    )


if __name__ == "__main__":
    main()
