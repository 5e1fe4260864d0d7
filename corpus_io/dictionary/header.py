"""The header form, and the whole file that both exports make of it."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from corpus_io.dictionary import vocabulary as ours
from corpus_io.dictionary.entry import Entry
from corpus_io.document import Document
from corpus_io.errors import UserError
from corpus_io.languages import UNDETERMINED, canonical, is_code, name_of
from corpus_io.layer import LANGUAGE
from corpus_io.tei.vocabulary import BULK_ACCEPTED_BY, NAMESPACE, PREDICTED_BY
from corpus_io.writers.xml_text import DECLARATION, attributes, escape


class Field(NamedTuple):
    key: str  # in `settings["header"]`, whose values are text
    title: str
    help: str


FIELDS = (
    Field("title", "Title", "The title of this edition"),
    Field("author", "Author", "Who wrote the dictionary"),
    Field("editor", "Editor", "Who made this edition"),
    Field("publisher", "Publisher", "Who publishes this edition"),
    Field("date", "Date", "When this edition is published"),
    Field(
        "licence",
        "Licence",
        "The terms of this edition, as a name or a web address. Left empty, none is stated",
    ),
    Field("source", "Source", "The printed book: title, place, printer and year"),
    Field("language", "Language of the headwords", "A code such as it or la. Left empty, the labels decide"),
)

_EXPLANATION = (
    f"Encoded with Antiqua. No person has checked what an element states if its resp is {PREDICTED_BY} or "
    f"{BULK_ACCEPTED_BY}; cert is then the model's confidence. On an entry, resp speaks only of where it "
    f"starts, and ana is {ours.REVIEWED} or {ours.UNREVIEWED}."
)


def header_values(document: Document) -> dict[str, str]:
    """A value for each field: the user's, or else what the file says."""
    known = {"title": document.title, "author": document.metadata.get("author", "")}
    given = document.settings.get("header") or {}
    return {field.key: str(given.get(field.key) or known.get(field.key, "")).strip() for field in FIELDS}


def headword_language(document: Document, entries: list[Entry]) -> str:
    if typed := header_values(document)["language"]:
        # A name such as Latin has the form of a language tag too, and no schema would object to it.
        chosen = typed if len(typed.partition("-")[0]) <= 3 else canonical(typed)
        if not is_code(chosen) or len(chosen.partition("-")[0]) > 3:
            raise UserError(f'The language of the headwords is "{typed}". Give a code such as it or la.')
        return chosen
    counts = Counter(word.language.label or document.matrix for entry in entries if (word := entry.headword))
    codes = [*(code for code, _ in counts.most_common()), document.matrix]
    return next(filter(is_code, codes), UNDETERMINED)


def _element(name: str, text: str, values: dict[str, str] | None = None) -> str:
    return f"<{name}{attributes(values or {})}>{escape(text)}</{name}>" if text else ""


def _availability(licence: str) -> str:
    if not licence:
        return '<availability status="unknown"><p>No licence is stated.</p></availability>'
    return f"<availability>{_element('licence', licence)}</availability>"


def _languages(document: Document, headwords: str, is_lex0: bool) -> str:
    layer = document.layer(LANGUAGE)
    labels = [layer.names[number] for number in np.unique(layer.label).tolist()]
    others = sorted({*filter(is_code, [*labels, document.matrix])} - {headwords})
    roles = {headwords: "objectLanguage", **dict.fromkeys(others, "workingLanguage")}
    return "".join(
        f"\n      {_element('language', name_of(code), {'ident': code, 'role': role if is_lex0 else ''})}"
        for code, role in roles.items()
    )


def whole_file(document: Document, headwords: str, body: str, methods: str, *, is_lex0: bool) -> bytes:
    """`methods` says how this format treats the text."""
    values = header_values(document)
    responsible = "".join(_element(key, values[key]) for key in ("author", "editor"))
    publisher = _element("publisher", values["publisher"]) or "<publisher/>"
    source = _element("bibl", values["source"] or document.source.path.name)
    matrix = document.matrix if is_code(document.matrix) else ""
    return f"""{DECLARATION}<TEI xmlns="{NAMESPACE}"{attributes({"type": "lex-0" if is_lex0 else ""})}>
<teiHeader>
  <fileDesc>
    <titleStmt><title>{escape(values["title"])}</title>{responsible}</titleStmt>
    <publicationStmt>
      {publisher}
      {_availability(values["licence"])}{_element("date", values["date"])}
    </publicationStmt>
    <sourceDesc><listBibl type="dictionaries">{source}</listBibl></sourceDesc>
  </fileDesc>
  <encodingDesc>
    <p>{_EXPLANATION}</p>
    <p>{methods}</p>
  </encodingDesc>
  <profileDesc>
    <langUsage>{_languages(document, headwords, is_lex0)}
    </langUsage>
  </profileDesc>
</teiHeader>
<text{attributes({"xml:lang": matrix})}>
<body>{body}</body>
</text>
</TEI>
""".encode()
