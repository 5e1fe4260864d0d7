"""Entry boundaries with no training, on printed line breaks and on editions that are set anew here."""

import random
import re
import time
from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from lxml import etree

from corpus_io.layer import LAYOUT, Layout
from corpus_io.readers import read, read_source
from corpus_io.runs import NO_LABEL, Origin, Runs, Span
from corpus_io.source import Source
from models.entries.finder import find_entries
from models.entries.flags import flag_entries
from models.entries.guess import guess_kind
from tests.benchmarks.support import print_table, scorer, unpacked
from tests.shared_data import DATA

TITLE = "A NEW DICTIONARY\n\ncompiled from the best authors,\nwith many additions.\n\nLondon, 1790.\n\n"
PAGE_LINES = 45


def gold(name):
    return [record["text"] for record in scorer().read(DATA / f"gold/{name}.jsonl.xz")]


def edition(pattern):
    tree = etree.parse(next(unpacked("dictionaries/tei.tar.xz").rglob(pattern)))
    texts = ("".join(entry.itertext()) for entry in tree.iter("{*}entry", "{*}entryFree"))
    return [re.sub(r" (?=[,.;:])", "", " ".join(text.split())) for text in texts if text.strip()]


@cache
def editions():
    return {
        "Littré": gold("littre-1873"),
        "Abbott-Smith": gold("abbott-smith-1922"),
        "Larousse": gold("larousse-1906"),
        "Žepić": edition("*zepic*.xml")[:5000],
        "Kluge": edition("kluge-lutz-1898.tei.xml"),
    }


def wrapped(entries, width, first="", later="", between=""):
    """Each entry with its line breaks. Lines differ in length, as they do in proportional type."""
    chance = random.Random(0)
    set_entries = []
    for entry in entries:
        lines, margin = [first], width
        for word in entry.split():
            if lines[-1].strip() and len(lines[-1]) + len(word) > margin:
                lines.append(later)
                margin = width * chance.uniform(0.93, 1.07)
            lines[-1] += f"{word} "
        set_entries.append("".join(f"{line.rstrip()}\n" for line in lines) + between)
    return set_entries


def paginated(entries):
    """With a title, CRLF, and a page number and guide letters every few lines."""
    set_entries, count = [TITLE], 0
    for entry in entries:
        lines = []
        for line in entry.splitlines(keepends=True):
            count += 1
            guide = "".join(filter(str.isalpha, entry))[:3].upper()
            lines.append(line if count % PAGE_LINES else f"{line}\n{count // PAGE_LINES}\n{guide}\n\n")
        set_entries.append("".join(lines))
    return [entry.replace("\n", "\r\n") for entry in set_entries]


LAYOUTS = {
    "An entry a line": lambda entries: wrapped(entries, 10**6),
    "Blank lines": lambda entries: wrapped(entries, 70, between="\n"),
    "Hanging indent": lambda entries: wrapped(entries, 60, later="  "),
    "First-line indent": lambda entries: wrapped(entries, 50, first="  "),
    "No separator, 40": lambda entries: wrapped(entries, 40),
    "No separator, 80": lambda entries: wrapped(entries, 80),
    "Pages, 55": lambda entries: paginated(wrapped(entries, 55)),
}


def opened(text):
    return read_source(Source(Path("dictionary.txt"), text.encode()))


def our_starts(document):
    document.write(find_entries(document), keep_from=Origin.BULK)
    return [int(document.starts[first]) for first, _ in document.entries()]


def rule_starts(document, capital):
    """The peer: a line after one that ends in a full stop."""
    openings = (match.end() for match in re.finditer(r"\.[ \t]*\n\s*(?=\S)", document.text))
    return [start for start in openings if not capital or document.text[start].isupper()]


def f1(entries, text, starts):
    cut = [text[start:end] for start, end in pairwise([0, *starts, len(text)])]
    records = ([{"text": part} for part in parts if part.strip()] for parts in (entries, cut))
    return scorer().entries(*records)["f1"]


def compared(entries, document):
    """Our F1, and that of the better of the two rules."""
    rule = max(f1(entries, document.text, rule_starts(document, capital)) for capital in (True, False))
    return f1(entries, document.text, our_starts(document)), rule


def corrected_f1(entries, corrections):
    """A simulated annotator splits or joins the first wrong lines, and the finder runs after each."""
    document = opened("".join(entries))
    true = set(np.searchsorted(document.starts, np.cumsum([0, *map(len, entries[:-1])])).tolist())
    for _ in range(corrections):
        our_starts(document)
        for token in sorted(true ^ {first for first, _ in document.entries()})[:1]:
            label = Layout.ENTRY if token in true else NO_LABEL
            span = Span(*document.extent(token, token + 1), label, Origin.CONFIRMED)
            document.write(Runs.from_spans(LAYOUT, [span]))
    return f1(entries, document.text, our_starts(document))


def printed_rows():
    for name, file in (("ruland-1612", "ruland-1612.entries"), ("vuk-1818", "vuk-1818")):
        yield name, *compared(gold(file), read(DATA / f"dictionaries/{name}.txt"))
    paragraphs = read(DATA / "awkward/ocr/figueiredo-1913-Q-proofread.txt").text.split("\n\n")
    yield "figueiredo-1913, blank lines removed", *compared(paragraphs, opened("\n".join(paragraphs)))


def exclusion_rows():
    for name, entries in editions().items():
        plain = wrapped(entries, 55)
        bare, paged = opened("".join(plain)), opened("".join(paginated(plain)))
        our_starts(bare), our_starts(paged)
        real, kept = Counter(bare.strings()), Counter(paged.strings(~paged.left_out()))
        added = len(paged) - len(bare)
        yield name, added, added - (kept - real).total(), (real - kept).total(), int(bare.left_out().sum())


def main():
    print_table("Entry starts, F1", ["Text", "Antiqua", "Full-stop rule"], printed_rows())

    rows = []
    for name, layout in LAYOUTS.items():
        scores = (compared(text, opened("".join(text))) for text in map(layout, editions().values()))
        rows.append([name, *(f"{ours:.3f} ({rule:.2f})" for ours, rule in scores)])
    print_table("Editions set anew: Antiqua (full-stop rule)", ["Layout", *editions()], rows)

    header = ["Edition", "Added", "Of those excluded", "Real text excluded", "The same, with no pages"]
    print_table("Title, page numbers and guide letters, in tokens", header, exclusion_rows())

    shuffled = wrapped(random.Random(0).sample(editions()["Littré"], 400), 80)
    rows = [(count, corrected_f1(shuffled, count)) for count in (0, 5, 20)]
    print_table("Littré in random order, no separator", ["Corrections", "F1"], rows)

    document = read(DATA / "awkward/ocr/lacombe-1874-brown-full.txt")
    rows = []
    for step in (guess_kind, our_starts, flag_entries):
        before = time.process_time()
        step(document)
        rows.append((step.__name__, time.process_time() - before))
    print_table(f"Lacombe, {len(document):,} tokens", ["Step", "CPU seconds"], rows)


if __name__ == "__main__":
    main()
