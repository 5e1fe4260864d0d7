"""Read span JSONL: a record a line, with offsets in code points."""

import json
from collections import defaultdict
from itertools import pairwise
from typing import Any

import numpy as np

from corpus_io.document import Document, Kind
from corpus_io.errors import file_error
from corpus_io.languages import canonical
from corpus_io.layer import LANGUAGE, LAYOUT, STRUCTURE, Layout
from corpus_io.runs import Origin, Runs, Span
from corpus_io.source import Landmark, Record, Source, SourceFormat, Steps
from corpus_io.tei.reading_text import PASSAGE_SEPARATOR

_ORIGINS = {origin.name.lower(): origin for origin in Origin if origin}


def read_jsonl(source: Source, content: str) -> Document:
    source.format = SourceFormat.JSONL
    texts: list[str] = []
    spans: dict[str, list[Span]] = defaultdict(list)
    offset = 0
    # Not `splitlines`: JSON strings may hold U+2028 unescaped.
    for number, line in enumerate(content.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if not line.strip():
            continue
        try:
            fields = _record(line)
            text = fields.pop("text")
            found = _spans(source, fields.pop("spans", None) or [], len(text))
            for layer, span in found + _exclusions(fields.get("excluded"), len(text)):
                spans[layer].append(span._replace(start=span.start + offset, end=span.end + offset))
        except json.JSONDecodeError as error:
            raise file_error(source.path, f"not JSON: {error.msg.lower()}", number, error.colno) from error
        except RecursionError as error:
            raise file_error(source.path, "the JSON is nested too deeply", number) from error
        except ValueError as error:
            raise file_error(source.path, str(error), number) from error
        source.records.append(Record(offset, offset + len(text), fields))
        texts.append(text)
        offset += len(text) + len(PASSAGE_SEPARATOR)
    document = Document(source, PASSAGE_SEPARATOR.join(texts))
    if len(document):
        describe_records(document, is_dictionary=STRUCTURE in spans)
        for layer, layer_spans in spans.items():
            document.write(Runs.from_spans(layer, layer_spans))
    return document


def _record(line: str) -> dict[str, Any]:
    fields = json.loads(line)
    if not isinstance(fields, dict) or not isinstance(fields.get("text"), str):
        raise ValueError('a record needs a "text" that is a string')
    if not isinstance(fields.get("matrix") or "", str):
        raise ValueError('"matrix" must be a language code')
    if "\\ud" in line.lower() and any(
        0xD800 <= ord(c) < 0xE000 for c in json.dumps(fields, ensure_ascii=False)
    ):
        raise ValueError("the record holds half of a surrogate pair, which is no character")
    return fields


def _spans(source: Source, found: object, length: int) -> list[tuple[str, Span]]:
    if not isinstance(found, list):
        raise ValueError('"spans" must be a list')
    spans = sorted(_span(source, fields, length) for fields in found)
    for (layer, before), (next_layer, after) in pairwise(spans):
        if layer == next_layer and after.start < before.end:
            ranges = f"{before.start}-{before.end} and {after.start}-{after.end}"
            raise ValueError(f"the {layer} spans {ranges} overlap")
    return spans


def _exclusions(found: object, length: int) -> list[tuple[str, Span]]:
    """Our own key. Other programs may use the name for something else, so other values are let be."""
    spans, reached = [], 0
    for item in found if isinstance(found, list) else ():
        match item:
            case [int(start), int(end)] if reached <= start < end <= length:
                spans.append((LAYOUT, Span(start, end, Layout.EXCLUDED)))
                reached = end
    return spans


def _span(source: Source, fields: object, length: int) -> tuple[str, Span]:
    match fields:
        case {
            "start": int(start) | float(start),
            "end": int(end) | float(end),
            "layer": str(layer),
            "label": str(label),
            **rest,
        } if start % 1 == end % 1 == 0:  # tables of data write 4 as 4.0
            origin, confidence = (
                _ORIGINS.get(str(rest.get("origin") or "source")),
                rest.get("confidence", 1.0),
            )
        case _:
            raise ValueError('a span needs a whole "start" and "end", a "layer" and a "label"')
    if layer not in (LANGUAGE, STRUCTURE):
        raise ValueError(f'the layer "{layer}" is neither "language" nor "structure"')
    if not 0 <= start <= end <= length:
        raise ValueError(f"the span {start}-{end} lies outside its text of {length} characters")
    if not origin:
        raise ValueError(f'"origin" must be one of {", ".join(_ORIGINS)}')
    if not isinstance(confidence, int | float) or not 0 <= confidence <= 1:
        raise ValueError('"confidence" must be a number from 0 to 1')
    if layer == LANGUAGE:
        source.spellings.setdefault(canonical(label), label)
        label = canonical(label)
    return layer, Span(int(start), int(end), label, origin, float(confidence))


def describe_records(document: Document, is_dictionary: bool) -> None:
    records = document.source.records
    starts = np.array([record.start for record in records], np.int64)
    if is_dictionary:
        document.settings["kind"] = Kind.DICTIONARY
    document.mark_passages(starts, [Layout.ENTRY if is_dictionary else Layout.PARAGRAPH] * len(records))
    document.headings = [Landmark(start, str(fields["id"])) for start, _, fields in records if "id" in fields]
    matrices = [canonical(record.fields.get("matrix") or "") for record in records]
    if len(set(matrices)) == 1:
        document.settings["matrix"] = matrices[0]
    else:
        document.part_matrices = Steps.of(starts, np.array(matrices))
