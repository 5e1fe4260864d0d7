"""What a TEI header says about its text."""

import re

from corpus_io.languages import UNDETERMINED, canonical
from corpus_io.tei.tree import Element


def _header(root: Element) -> Element | None:
    return next((child for child in root.elements() if child.name == "teiHeader"), None)


def _words(elements: list[Element]) -> list[str]:
    return [" ".join(element.text().split()) for element in elements]


def metadata(root: Element) -> dict[str, str]:
    header = _header(root)
    if not header:
        return {}
    found = {"title": next(iter(_words(header.find_all("titleStmt", "title"))), "")}
    for author in header.find_all("titleStmt", "author")[:1]:
        names = _words(author.find_all("surname") + author.find_all("forename"))
        found["author"] = ", ".join(names or _words([author]))
    dates = header.find_all("sourceDesc", "date") + header.find_all("creation", "date")
    years = re.findall(
        r"\b(?:1\d|20)\d\d\b", " ".join(f"{d.text()} {d.attributes.get('when')}" for d in dates)
    )
    found["year"] = min(years, default="")
    return {key: value for key, value in found.items() if value}


def declared_matrix(root: Element) -> str:
    """The main language, or nothing where the header lists several and ranks none."""
    header = _header(root)
    usage: dict[str, float] = {}
    for language in header.find_all("langUsage", "language") if header else ():
        share = language.attributes.get("usage", "")
        code = canonical(language.attributes.get("ident") or language.attributes.get("id") or "")
        usage[code] = float(share) if share.isascii() and share.isdigit() else 0.0
    if len(usage) == 1 or any(usage.values()):
        code = max(usage, key=usage.__getitem__)
    else:
        code = (
            "" if usage else canonical(root.attributes.get("xml:lang") or root.attributes.get("lang") or "")
        )
    return "" if code in (UNDETERMINED, "mul") else code
