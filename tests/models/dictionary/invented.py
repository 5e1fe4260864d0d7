"""An invented German, Latin and French dictionary, with labels."""

import json
import random
from pathlib import Path

from corpus_io.document import Kind
from corpus_io.readers import read_source
from corpus_io.runs import Origin
from corpus_io.source import Source
from models.dictionary.tagger import predict

GERMAN = "Abend Acker Adler Apfel Auge Baum Becher Berg Biene Brief Brunnen Feld Fenster Garten Himmel Wald"
LATIN = "vesper ager aquila malum oculus arbor poculum mons epistola puteus campus fenestra hortus caelum"
FRENCH = "soir champ aigle pomme arbre gobelet montagne abeille lettre puits fenêtre jardin ciel forêt"


def entry(parts):
    """A record from (text, structure, language) triples. Text that opens with a space is set apart."""
    text, spans = "", []
    for part, *labels in parts:
        start, text = len(text) + part.startswith(" "), text + part
        for layer, label in zip(("structure", "language"), labels, strict=True):
            if label:
                spans.append({"start": start, "end": len(text), "layer": layer, "label": label})
    return {"text": text, "spans": spans}


def entries(count, seed=0):
    generator = random.Random(seed)

    def word(words):
        return generator.choice(words.split())

    found = []
    for _ in range(count):
        parts = [(word(GERMAN) + word(GERMAN).lower(), "formlem", "de"), (",", "pc", "de")]
        parts.append((f" {word('m f n')}.", "pos", "?"))
        if generator.random() < 0.25:
            parts += [(" vide", "xr", "la"), (f" {word(GERMAN)}", "ref", "de")]
        else:
            parts += [(f" {word(LATIN)}", "cittrans", "la"), (f" le {word(FRENCH)}", "cittrans", "fr")]
            if generator.random() < 0.5:
                parts += [(" :", "pc", "fr"), (f" der {word(GERMAN)} ist schön", "citex", "de")]
        found.append(entry([*parts, (".", "pc", "de")]))
    return found


def changed(records, change):
    """With each span passed through a function, which may return None to drop it."""
    return [{**record, "spans": list(filter(None, map(change, record["spans"])))} for record in records]


def bare(records):
    return changed(records, lambda _: None)


def renamed(records, **names):
    return changed(records, lambda span: {**span, "label": names.get(span["label"], span["label"])})


def jsonl(records):
    return "\n".join(map(json.dumps, records))


def document_of(records, **settings):
    document = read_source(Source(Path("invented.jsonl"), jsonl(records).encode()))
    document.settings |= {"kind": Kind.DICTIONARY, **settings}
    return document


def tagged(records, model=None, **settings):
    document = document_of(records, **settings)
    for runs in predict(document, model=model):
        document.write(runs, keep_from=Origin.BULK)
    return document


def spans_of(document, layer="structure"):
    return [(document.text[span.start : span.end], span.label) for span in document.spans(layer)]


def word_labels(document, layer="structure"):
    return [document.layer(layer).name_at(token) for token in document.is_word.nonzero()[0]]


def accuracy(document, records, layer="structure"):
    """On the document's last entries, which are these records."""
    true = word_labels(document_of(records), layer)
    pairs = [
        pair for pair in zip(true, word_labels(document, layer)[-len(true) :], strict=True) if pair[0] != "?"
    ]
    return sum(want == got for want, got in pairs) / len(pairs)
