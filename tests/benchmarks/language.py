"""The language tagger beside its peers: accuracy, noise, markup, calibration, learning and speed.

`python -m tests.benchmarks.language [PART...]` runs the parts that are named, or all of `PARTS`.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np

from app.operations.tagging import tag_document
from corpus_io.layer import LANGUAGE
from corpus_io.readers import read, read_source
from corpus_io.runs import Origin, Runs, Span
from corpus_io.source import Source
from tests.benchmarks.language_peers import PEERS
from tests.benchmarks.support import books, print_table, scorer
from tests.shared_data import DATA

SETS = ("dta-pages", "gerdracor", "standardebooks", "eltec-spa")
# Shorter than the table that training uses, and with other pairs too.
CONFUSIONS = dict(zip("ſsfenucaoiltrhbmvdgkwz", "fſſcuneoaliftbhnyaqtvx", strict=True)) | {
    "m": "rn",
    "w": "vv",
}


@cache
def gold(name):
    return scorer().read(DATA / f"gold/{name}.dev.jsonl.xz")


def document_of(records):
    lines = (json.dumps({key: record[key] for key in ("id", "matrix", "text")}) for record in records)
    return read_source(Source(Path("gold.jsonl"), "\n".join(lines).encode()))


def as_record(text, spans):
    spans = [{"start": start, "end": end, "layer": LANGUAGE, "label": label} for start, end, label in spans]
    return {"text": text, "spans": spans}


def records_of(document):
    ranges = [(start, end) for start, end, _ in document.source.records]
    return [
        as_record(document.text[start:end], [(s.start - start, s.end - start, s.label) for s in spans])
        for (start, end), spans in zip(ranges, document.spans(LANGUAGE).by_range(ranges), strict=True)
    ]


def tagged(records):
    document = document_of(records)
    tag_document(document)
    return document


@cache
def tagged_set(name):
    return tagged(gold(name))


def by_peer(peer, record):
    found = PEERS[peer](record["text"], record["matrix"])
    spans = [(start, end, "grc" if code == "el" else code) for start, end, code in found]
    return as_record(record["text"], spans)


def f1(records, predicted):
    return scorer().language(records, predicted)["f1"]


def accuracy():
    scores = [scorer().language(gold(name), records_of(tagged_set(name))) for name in SETS]
    rows = [
        [f"Antiqua, {figure}", *(score[figure] for score in scores)]
        for figure in ("f1", "precision", "recall")
    ]
    print_table("Embedded words in plain text", ["", *SETS], rows)


def peers():
    rows = [["Antiqua", *(f1(gold(name), records_of(tagged_set(name))) for name in SETS)]]
    for peer in PEERS:
        rows.append(
            [peer, *(f1(gold(name), [by_peer(peer, record) for record in gold(name)]) for name in SETS)]
        )
    print_table("F1 beside the peers", ["", *SETS], rows)


def by_book():
    rows = []
    for name in SETS:
        groups = defaultdict(list)
        for record, predicted in zip(gold(name), records_of(tagged_set(name)), strict=True):
            groups[record["id"].split("/")[0]].append((record, predicted))
        scores = {}
        for book, pairs in groups.items():
            if any(span["label"] != "?" for record, _ in pairs for span in record["spans"]):
                score = scorer().language(*zip(*pairs, strict=True))
                scores |= {book: score["f1"]} if score["words"] >= 30 else {}
        worst = min(scores, key=scores.get)
        rows.append([name, len(scores), float(np.median([*scores.values()])), scores[worst], worst])
    print_table("F1 by book (30 embedded words or more)", ["", "books", "median", "worst", "which"], rows)


def misread(record, chance):
    """The record with 3% of its letters confused."""
    text = record["text"]
    rate = 0.03 * sum(map(str.isalpha, text)) / max(sum(letter in CONFUSIONS for letter in text), 1)
    letters = [CONFUSIONS[c] if c in CONFUSIONS and chance.random() < rate else c for c in text]
    offsets = np.cumsum([0, *map(len, letters)]).tolist()
    spans = [
        span | {"start": offsets[span["start"]], "end": offsets[span["end"]]} for span in record["spans"]
    ]
    return record | {"text": "".join(letters), "spans": spans}


def noise():
    chance, rows = random.Random(0), []
    for name in SETS:
        noisy = [misread(record, chance) for record in gold(name)]
        clean, confused = f1(gold(name), records_of(tagged_set(name))), f1(noisy, records_of(tagged(noisy)))
        rows.append([name, clean, confused, clean - confused])
    print_table("F1 with 3% of letters misread", ["", "clean", "misread", "loss"], rows)


def pages_in(document, pages):
    """Each gold page that the book's reading text holds word for word, with the book's labels."""
    visible = np.flatnonzero([not character.isspace() for character in document.text])
    squeezed, spans = "".join(document.text.split()), document.spans(LANGUAGE)
    for page in pages:
        own = np.flatnonzero([not character.isspace() for character in page["text"]])
        if len(own) and (first := squeezed.find("".join(page["text"].split()))) >= 0:
            offsets = visible[first : first + len(own)]
            near = spans.where((spans.rows["end"] > offsets[0]) & (spans.rows["start"] <= offsets[-1]))
            places = [(*np.searchsorted(offsets, (span.start, span.end)), span.label) for span in near]
            yield page, as_record(page["text"], [(own[a], own[b - 1] + 1, code) for a, b, code in places])


def markup():
    found = {True: [], False: []}
    for path in books("dta-dev"):
        if pages := [
            page for page in gold("dta-pages") if page["id"].split("/")[0] == path.name.split(".")[0]
        ]:
            for use_markup, pairs in found.items():
                document = read(path)
                tag_document(document, use_markup=use_markup)
                pairs += pages_in(document, pages)
    rows = [
        [
            "used" if use_markup else "ignored",
            len(pairs),
            *scorer().language(*zip(*pairs, strict=True)).values(),
        ]
        for use_markup, pairs in found.items()
    ]
    header = ["markup", "pages", "words", "precision", "recall", "F1"]
    print_table("Whole TEI books, scored on their gold pages", header, rows)


def true_labels(records, document):
    """For each token: its language, empty for the matrix, or "?"."""
    labels = np.full(len(document), "", "U8")
    for record, (origin, _, _) in zip(records, document.source.records, strict=True):
        for span in record["spans"]:
            label = "" if span["label"] == record["matrix"] else span["label"]
            labels[slice(*document.token_range(origin + span["start"], origin + span["end"]))] = label
    return np.where(document.is_word, labels, "?")


def calibration():
    confidence, right = [], []
    for name in SETS:
        document = tagged_set(name)
        layer, truth = document.layer(LANGUAGE), true_labels(gold(name), document)
        confidence.append(layer.confidence[truth != "?"])
        right.append((np.array(layer.names)[layer.label] == truth)[truth != "?"])
    confidence, right = np.concatenate(confidence), np.concatenate(right)
    edges = (0, 0.6, 0.7, 0.8, 0.9, 0.97, 0.995)
    bins = [np.digitize(confidence, edges) == number + 1 for number in range(len(edges))]
    rows = [
        [edge, chosen.sum(), float(confidence[chosen].mean()), float(right[chosen].mean())]
        for edge, chosen in zip(edges, bins, strict=True)
    ]
    print_table(
        "Calibration over all four sets", ["confidence from", "words", "mean confidence", "right"], rows
    )


def second_half(record, origin):
    """The book's labels after a simulated annotator has worked through its first half."""
    document = tagged([record])
    truth, layer, middle = true_labels([record], document), document.layer(LANGUAGE), len(record["text"]) // 2
    visited = (truth != "?") & (document.starts < middle)
    # A person rejects false alarms too; an edition only has tags, and here only one in five.
    if origin == Origin.CONFIRMED:
        visited &= (truth != "") | (layer.label != 0)
    else:
        visited &= (truth != "") & (np.cumsum(truth == "") % 5 == 0)
    tokens = np.flatnonzero(visited) if origin else []
    spans = [Span(document.starts[token], document.ends[token], truth[token], origin) for token in tokens]
    if spans:
        document.write(Runs.from_spans(LANGUAGE, spans))
        tag_document(document)
    return records_of(document)[0]


def learning():
    rows = []
    for name in SETS[1:]:
        unscored = [as_record("", [(0, len(record["text"]) // 2, "?")])["spans"] for record in gold(name)]
        halves = [
            record | {"spans": record["spans"] + more}
            for record, more in zip(gold(name), unscored, strict=True)
        ]
        origins = (Origin.NONE, Origin.SOURCE, Origin.CONFIRMED)
        rows.append(
            [
                name,
                *(f1(halves, [second_half(record, origin) for record in gold(name)]) for origin in origins),
            ]
        )
    header = ["", "no labels", "a fifth of the editors' tags", "corrected"]
    print_table("F1 on the second half of each book, by what its first half has", header, rows)


def measured(*arguments):
    """Wall seconds, processor seconds and peak megabytes of a Python process on one core."""
    started, core = time.perf_counter(), {min(os.sched_getaffinity(0))}
    # A small launcher in between: a child's peak memory starts at its parent's.
    launcher = (
        f"import os, resource, subprocess, sys; os.sched_setaffinity(0, {core});"
        "subprocess.run([sys.executable, *sys.argv[1:]], check=True);"
        "usage = resource.getrusage(resource.RUSAGE_CHILDREN);"
        "print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)"
    )
    result = subprocess.run([sys.executable, "-c", launcher, *arguments], check=True, stdout=subprocess.PIPE)
    return time.perf_counter() - started, *map(float, result.stdout.split()[-2:])


def speed():
    text = ""
    for path in books("dta-dev"):
        text += read(path).text + "\n\n"
        if (words := len(text.split())) >= 1_000_000:
            break
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder) / "books.txt"
        plain.write_text(text, "utf-8")
        tag = ("-m", "app", "tag", plain, "--as", "book", "-o")
        runs = {
            f"antiqua tag, to {kind}": measured(*tag, plain.with_suffix(f".{kind}"))
            for kind in ("jsonl", "xml")
        }
        runs |= {peer: measured("-m", "tests.benchmarks.language_peers", peer, plain) for peer in PEERS}
    slowest = runs["lingua, mixed mode"][1]
    rows = [
        [name, f"{wall:.1f}", f"{used:.1f}", f"{words / used:,.0f}", f"{slowest / used:.1f}", f"{peak:.0f}"]
        for name, (wall, used, peak) in runs.items()
    ]
    header = ["", "wall s", "processor s", "words/s", "times lingua", "peak MB"]
    print_table(f"Whole processes on one core, {words:,} words of plain text", header, rows)


PARTS = {
    part.__name__: part for part in (accuracy, peers, by_book, noise, markup, calibration, learning, speed)
}


def main(parts=PARTS):
    for name in parts:
        PARTS[name]()


if __name__ == "__main__":
    main(sys.argv[1:] or PARTS)
