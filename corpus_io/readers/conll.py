"""Read CoNLL token files: a token a line, its labels in columns, and a blank line after each post."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from corpus_io.document import Document, Kind
from corpus_io.errors import file_error
from corpus_io.languages import NAMES, canonical
from corpus_io.layer import LANGUAGE, STRUCTURE
from corpus_io.readers.jsonl import describe_records
from corpus_io.runs import NO_LABEL, UNKNOWN, Origin, Runs, Span
from corpus_io.source import Record, Source, SourceFormat
from corpus_io.tei.reading_text import PASSAGE_SEPARATOR
from corpus_io.tokens import LETTER, character_classes

_SETTING = re.compile(r"#\s*([\w.]+) =(?: |$)(.*)")
_BIO_PREFIX = re.compile(r"[BI]-(?=.)")
_LABEL = re.compile(r"[A-Za-z_?][\w&+-]{0,19}")
_NUMBERED_LANGUAGE = re.compile(r"lang\d")
_EMPTY = "_"
_NO_WORD = ("other", "univ")
_OUTSIDE = ("O", _EMPTY, "")
# LinCE's labels for words that belong to neither of a corpus's languages.
_NO_LANGUAGE = ("ne", "mixed", "ambiguous", "fw", "unk")
_FORM, _ORIGIN = "form", "origin"
_COLUMN_NAMES = {"token": _FORM, "word": _FORM, "label": LANGUAGE, "lang": LANGUAGE, "lid": LANGUAGE}


class _Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass
class _Post:
    settings: dict[str, str] = field(default_factory=dict)
    rows: list[_Row] = field(default_factory=list)


def read_conll(source: Source, content: str) -> Document:
    """The file's tokens are kept, whatever Antiqua's own tokeniser would make of them."""
    source.format = SourceFormat.CONLL
    posts = _posts(re.split(r"\r\n?|\n", content))
    names = _declared_columns(posts)
    posts = [post for post in posts if post.rows]
    rows = [row for post in posts for row in post.rows]
    if not rows:
        return Document(source, "")
    columns = _columns(source, rows, names)
    forms = [form or _EMPTY for form in columns[_FORM]]
    document = _document(source, posts, forms)
    origins = _origins(source, rows, columns)
    structure = columns.get(STRUCTURE, [])
    describe_records(document, is_dictionary=any(label not in _OUTSIDE for label in structure))
    if LANGUAGE in columns:
        _write_languages(document, columns[LANGUAGE], origins, is_own_export=_ORIGIN in columns)
    if structure:
        labels = [NO_LABEL if label in _OUTSIDE else _BIO_PREFIX.sub("", label, 1) for label in structure]
        known = [origin if label else Origin.NONE for label, origin in zip(labels, origins, strict=True)]
        _write(document, STRUCTURE, structure, labels, known)
    return document


def _posts(lines: list[str]) -> list[_Post]:
    plain = (line.split() for line in lines if not line.startswith("#") and "\t" not in line)
    shapes = {(len(cells), cells[-1]) for cells in plain if len(cells) > 1}
    posts = [_Post()]
    for number, line in enumerate(lines, 1):
        cells = [cell.strip() for cell in line.split("\t")] if "\t" in line else line.split()
        setting = _SETTING.match(line)
        if setting or not any(cells):
            if posts[-1].rows:
                posts.append(_Post())
            if setting:
                posts[-1].settings[setting[1]] = setting[2].strip()
        # A hashtag is told from a comment by its label.
        elif not line.startswith("#") or "\t" in line or (len(cells), cells[-1]) in shapes:
            posts[-1].rows.append(_Row(number, cells))
    return posts


def _is_known(label: str) -> bool:
    label = _BIO_PREFIX.sub("", label, 1).lower()
    return label in (*_NO_WORD, *_NO_LANGUAGE, *NAMES) or bool(_NUMBERED_LANGUAGE.fullmatch(label))


def _declared_columns(posts: list[_Post]) -> list[str]:
    """The names in a `global.columns` comment or in a heading row, which is then taken away."""

    def named(cells: list[str]) -> list[str]:
        return [_COLUMN_NAMES.get(cell.lower(), cell.lower()) for cell in cells]

    first = posts[0]
    if "global.columns" in first.settings:
        return named(first.settings["global.columns"].split())
    if first.rows and {_FORM, LANGUAGE} <= set(named(first.rows[0].cells)):
        return named(first.rows.pop(0).cells)
    return []


def _columns(source: Source, rows: list[_Row], names: list[str]) -> dict[str, list[str]]:
    width = len(names) or Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    for line, cells in rows:
        if len(cells) < width or any(cells[width:]):
            cause = f"the number of columns is {len(cells)} here and {width} in the rest of the file"
            raise file_error(source.path, cause, line)
    columns = [[row.cells[number] for row in rows] for number in range(width)]
    if names:
        if _FORM not in names:
            raise file_error(source.path, "global.columns names no column FORM")
        return dict(zip(names, columns, strict=True))
    if width > 2 and all(cell.isdigit() for cell in columns[0]):
        del columns[0]
    if len(columns) == 1:
        return {_FORM: columns[0]}
    candidates = [column for column in columns[1:] if _holds_labels(column)]
    if not candidates:
        raise file_error(source.path, "has no column of language labels, so it is no CoNLL token file")
    languages = max(candidates, key=lambda column: sum(map(_is_known, set(column))))
    return {_FORM: columns[0], LANGUAGE: languages}


def _holds_labels(column: list[str]) -> bool:
    """Published corpora have a few stray labels, so not every one has to be sound."""
    sound = sum(number for label, number in Counter(column).items() if _LABEL.fullmatch(label))
    return sound >= 0.9 * len(column)


def _document(source: Source, posts: list[_Post], forms: list[str]) -> Document:
    lasts = np.cumsum([len(post.rows) for post in posts])
    gaps = np.full(len(forms), " ", object)
    gaps[lasts - 1] = PASSAGE_SEPARATOR
    gaps[-1] = ""
    pieces = [form + gap for form, gap in zip(forms, gaps, strict=True)]
    document = Document(source, "".join(pieces))
    document.starts = np.cumsum([0, *map(len, pieces[:-1])], dtype=np.int64)
    document.ends = document.starts + np.fromiter(map(len, forms), np.int64)
    document.is_word = character_classes(document.text)[document.starts] == LETTER
    for post, last in zip(posts, lasts.tolist(), strict=True):
        fields = {key: value for key, value in post.settings.items() if key in ("id", "matrix")}
        source.records.append(Record(*document.extent(last - len(post.rows), last), fields))
    return document


def _origins(source: Source, rows: list[_Row], columns: dict[str, list[str]]) -> list[Origin]:
    known = {origin.name.lower(): origin for origin in Origin}
    written = columns.get(_ORIGIN, ["source"] * len(rows))
    for row, name in zip(rows, written, strict=True):
        if name not in known:
            raise file_error(source.path, f'the origin "{name}" is none of {", ".join(known)}', row.line)
    return [known[name] for name in written]


def _meanings(source: Source, written: list[str], is_own_export: bool) -> dict[str, str]:
    labels = {tag: _BIO_PREFIX.sub("", tag, 1) for tag in dict.fromkeys(written)}
    is_numbered = not is_own_export and any(map(_NUMBERED_LANGUAGE.fullmatch, labels.values()))
    meanings = {}
    for tag, label in labels.items():
        # In Antiqua's own files `ne` is Nepali, not a named entity.
        is_neither = label.lower() in _NO_LANGUAGE and not is_own_export
        if label in _OUTSIDE or label.lower() in _NO_WORD:
            meanings[tag] = NO_LABEL
        elif is_neither or label == UNKNOWN:
            meanings[tag] = UNKNOWN
        elif not is_own_export and not (_NUMBERED_LANGUAGE if is_numbered else _LABEL).fullmatch(label):
            meanings[tag] = UNKNOWN
            source.notices.append(f'The label "{label}" names no language, so its tokens count as unknown.')
        else:
            meanings[tag] = canonical(label)
            source.spellings.setdefault(meanings[tag], label)
    return meanings


def _write_languages(
    document: Document, written: list[str], origins: list[Origin], is_own_export: bool
) -> None:
    meanings = _meanings(document.source, written, is_own_export)
    languages = np.array([meanings[tag] for tag in written])
    if not is_own_export:
        # `O` stands for the matrix language and for punctuation alike.
        document.is_word = np.where(np.isin(written, _OUTSIDE), document.is_word, languages != NO_LABEL)
    commonest = Counter(languages[document.is_word & (languages != UNKNOWN)].tolist()).most_common(1)
    if commonest and (document.matrix_at(document.starts) == "").any():
        document.settings["matrix"] = commonest[0][0]
    if document.kind == Kind.BOOK:
        languages[languages == document.matrix_at(document.starts)] = NO_LABEL
    _write(document, LANGUAGE, written, languages.tolist(), origins)


def _write(
    document: Document, layer: str, written: list[str], labels: list[str], origins: list[Origin]
) -> None:
    tokens = zip(document.starts.tolist(), document.ends.tolist(), labels, origins, written, strict=True)
    spans = (
        Span(start, end, label, origin, float(bool(origin)), tag.startswith("B-"))
        for start, end, label, origin, tag in tokens
    )
    document.write(Runs.from_spans(layer, spans))
