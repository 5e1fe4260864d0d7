"""Find a file's faults with libxml2, and the entry that each lies in."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from lxml import etree

from corpus_io.errors import file_error

NAMESPACE = "http://relaxng.org/ns/structure/1.0"
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_ENTRIES = ("{*}entry", "{*}entryFree")
_MOST_PROBLEMS = 1000
# With the content of these header elements, libxml2 never finishes compiling Lex-0 0.9.5.
_REDUCED_IN_LEX0 = frozenset(
    """age channel desc domain education faith floruit gender ident interaction langKnowledge langKnown
    listPlace measure nationality occupation persPronouns person personGrp persona place purpose residence
    settingDesc sex socecStatus state trait""".split()  # noqa: SIM905
)


class Problem(NamedTuple):
    message: str
    line: int
    entry_id: str  # of the main entry that it lies in, if any


def _parser() -> etree.XMLParser:
    # Ids are checked below: libxml2 would refuse the whole file at the first that is repeated.
    return etree.XMLParser(no_network=True, resolve_entities="internal", collect_ids=False)  # type: ignore[arg-type]


def _compiled(schema: Path) -> etree.RelaxNG:
    try:
        grammar = etree.fromstring(schema.read_bytes(), _parser(), base_url=str(schema))
        if any("://" in part.get("href", "") for part in grammar.iter("{*}include", "{*}externalRef")):
            raise file_error(schema, "includes a schema from the network. Use one that is a single file.")
        if any(value.text == "lex-0" for value in grammar.iter(f"{{{NAMESPACE}}}value")):
            for element in list(grammar.iter(f"{{{NAMESPACE}}}element")):
                if element.get("name") in _REDUCED_IN_LEX0:
                    _reduce_to_text(element)
        return etree.RelaxNG(grammar)
    except (etree.XMLSyntaxError, etree.RelaxNGParseError) as error:
        raise file_error(schema, f"is not a RELAX NG schema in XML syntax ({error})") from error


def _reduce_to_text(element: etree._Element) -> None:
    for part in list(element):
        is_attribute = part.get("name", "").startswith("att.") or part.find(".//{*}attribute") is not None
        if not is_attribute and part.tag != f"{{{NAMESPACE}}}attribute":
            element.remove(part)
    etree.SubElement(element, f"{{{NAMESPACE}}}text")


def _problem(message: str, element: Any) -> Problem:
    around = [element, *element.iterancestors()]
    entries = [outer for outer in around if etree.QName(outer).localname in ("entry", "entryFree")]
    return Problem(message, element.sourceline or 0, entries[-1].get(_XML_ID, "") if entries else "")


def _fault(validator: Any, root: Any) -> Problem | None:
    """libxml2 reports one fault many times on its way out. The innermost report says the most."""
    if validator.validate(root):
        return None
    error = max(validator.error_log, key=lambda error: (error.path or "").count("/"))
    try:
        found = root.xpath(error.path or "/*")
    except etree.XPathError:  # the path uses the file's own prefixes
        found = []
    if found and etree.iselement(found[0]):
        return _problem(error.message, found[0])
    return Problem(error.message, error.line, "")


def _schema_faults(validator: etree.RelaxNG, root: Any) -> Iterator[Problem]:
    """libxml2 stops at the first fault, so the entries of a faulty file are tried one at a time."""
    first_fault = _fault(validator, root)
    if not first_fault:
        return
    entries = [entry for entry in root.iter(*_ENTRIES) if next(entry.iterancestors(*_ENTRIES), None) is None]
    if not entries or entries[0] is root:
        yield first_fault
        return
    namespace = etree.QName(root).namespace
    slots: dict[Any, Any] = {}
    for entry in entries:
        parent = entry.getparent()
        if parent in slots:
            parent.remove(entry)
        else:
            slots[parent] = etree.Element(etree.QName(namespace, "p"))
            parent.replace(entry, slots[parent])
    if outside := _fault(validator, root):
        # Until this is mended, it hides any fault that comes after it.
        yield from {outside, first_fault}
        return
    parent, slot = next(iter(slots.items()))
    faults = 0
    for entry in entries:
        parent.replace(slot, entry)
        slot = entry
        if fault := _fault(validator, root):
            faults += 1
            yield fault._replace(entry_id=entry.get(_XML_ID, ""))
    if not faults:
        yield first_fault


def _link_faults(root: Any) -> Iterator[Problem]:
    """What no RELAX NG schema finds."""
    ids: set[str] = set()
    for element in root.iterfind(f".//*[@{_XML_ID}]"):
        if element.get(_XML_ID) in ids:
            yield _problem(f'The id "{element.get(_XML_ID)}" is used twice', element)
        ids.add(element.get(_XML_ID))
    ids.add(root.get(_XML_ID))
    for element in root.iterfind(".//*[@target]"):
        for target in element.get("target").split():
            if target.startswith("#") and "(" not in target and unquote(target[1:]) not in ids:
                yield _problem(f'Nothing has the id that "{target}" points to', element)


def find_problems(xml: bytes, schema: Path) -> list[Problem]:
    try:
        root = etree.fromstring(xml, _parser())
    except etree.XMLSyntaxError as error:
        return [Problem(f"Malformed XML: {error.msg}", error.lineno or 0, "")]
    problems = [*islice(_link_faults(root), _MOST_PROBLEMS)]
    problems += islice(_schema_faults(_compiled(schema), root), _MOST_PROBLEMS)
    return sorted(problems, key=lambda problem: problem.line)
