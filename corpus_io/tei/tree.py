"""Parse XML into a light tree that knows the byte position of everything in it.

No DTD and no external entity is ever read.
"""

import html.entities
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from xml.parsers import expat

from corpus_io import limits
from corpus_io.errors import UserError, file_error

_REFERENCE = re.compile(r"&([^\s&;#]+);")
_REMEDIES = {
    expat.errors.XML_ERROR_JUNK_AFTER_DOC_ELEMENT: "A file has one root; put a <TEI> element around it all",
    expat.errors.XML_ERROR_UNDEFINED_ENTITY: "Declare it, or write the character itself",
    expat.errors.XML_ERROR_INVALID_TOKEN: (
        "Look for a bare & or <, an attribute without quotes (SGML), "
        "or an encoding other than the one that the first line declares"
    ),
    expat.errors.XML_ERROR_SYNTAX: "If the file is SGML, convert it to XML first, with osx for example",
    expat.errors.XML_ERROR_NO_ELEMENTS: "The file ends too early",
}
CDATA = "#cdata"  # the name of the element that stands for a CDATA section

Text = tuple[str, int]  # characters, and the byte at which they or their entity reference start


class Element:
    __slots__ = ("attributes", "children", "end_byte", "name", "parent", "start_byte", "tag")

    def __init__(
        self, tag: str, name: str, attributes: dict[str, str], start_byte: int, parent: "Element | None"
    ) -> None:
        self.tag = tag
        self.name = name  # the tag without its prefix
        self.attributes = attributes
        self.start_byte = self.end_byte = start_byte  # where the start tag and the end tag begin
        self.parent = parent
        self.children: list[Element | Text] = []

    def elements(self) -> list["Element"]:
        return [child for child in self.children if isinstance(child, Element)]

    def find_all(self, *path: str) -> list["Element"]:
        """The outermost descendants with the first name, then theirs with the second, and so on."""
        found: list[Element] = []
        for child in self.elements():
            if child.name != path[0]:
                found += child.find_all(*path)
            else:
                found += child.find_all(*path[1:]) if path[1:] else [child]
        return found

    def text(self) -> str:
        return "".join(child.text() if isinstance(child, Element) else child[0] for child in self.children)

    def ancestry(self) -> list["Element"]:
        """This element and those around it, innermost first."""
        line = [self]
        while line[-1].parent:
            line.append(line[-1].parent)
        return line


@dataclass
class Tree:
    root: Element
    encoding: str
    prolog: str  # the doctype's identifiers and the processing instructions before the root
    notices: list[str] = field(default_factory=list)


class _Builder:
    def __init__(self, path: Path, data: bytes) -> None:
        self.path, self.data = path, data
        self.top = self.current = Element("", "", {}, 0, None)
        self.depth = 0
        self.encoding = _wide_encoding(data) or "utf-8"
        self.prolog = ""
        self.entities: dict[str, str] = {}
        self.undefined: set[str] = set()
        self.external: set[str] = set()
        self.parser = parser = expat.ParserCreate()
        parser.specified_attributes = True
        parser.XmlDeclHandler = self.declaration
        parser.StartDoctypeDeclHandler = self.doctype
        parser.EndDoctypeDeclHandler = self.refuse_runaway_entities
        parser.ProcessingInstructionHandler = self.instruction
        parser.EntityDeclHandler = self.entity
        parser.SkippedEntityHandler = self.undefined_entity
        parser.ExternalEntityRefHandler = self.external_entity
        parser.StartElementHandler = self.start
        parser.EndElementHandler = self.end
        parser.CharacterDataHandler = self.text
        parser.StartCdataSectionHandler = lambda: self.start(CDATA, {})
        parser.EndCdataSectionHandler = lambda: self.end(CDATA)

    def error(self, cause: str) -> UserError:
        return file_error(
            self.path, cause, self.parser.CurrentLineNumber, self.parser.CurrentColumnNumber + 1
        )

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.depth += 1
        if self.depth > limits.XML_DEPTH:
            raise self.error(f"elements are nested more than {limits.XML_DEPTH} deep")
        name = tag.rpartition(":")[2] if ":" in tag else tag
        element = Element(tag, name, attributes, self.parser.CurrentByteIndex, self.current)
        self.current.children.append(element)
        self.current = element

    def end(self, _tag: str) -> None:
        self.depth -= 1
        self.current.end_byte = self.parser.CurrentByteIndex
        self.current = self.current.parent or self.top

    def text(self, text: str) -> None:
        self.current.children.append((text, self.parser.CurrentByteIndex))

    def declaration(self, _version: str, encoding: str | None, _standalone: int) -> None:
        self.encoding = _wide_encoding(self.data) or encoding or "utf-8"

    def doctype(self, name: str, system: str | None, public: str | None, _has_subset: int) -> None:
        self.prolog += f"{name} {system} {public}\n"

    def instruction(self, _target: str, content: str) -> None:
        if not self.top.children:
            self.prolog += content + "\n"

    def entity(self, name: str, is_parameter: int, value: str | None, *_external: str | None) -> None:
        if value is not None and not is_parameter:
            self.entities.setdefault(name, value)

    def undefined_entity(self, name: str, is_parameter: int) -> None:
        if not is_parameter:
            character = html.entities.html5.get(f"{name};")
            if not character:
                self.undefined.add(f"&{name};")
            self.text(character or f"&{name};")

    def external_entity(self, _context: object, _base: object, system: str | None, _public: object) -> int:
        self.external.add(str(system))
        return 1

    def refuse_runaway_entities(self) -> None:
        measured: dict[str, tuple[int, int]] = {}

        def size_and_depth(text: str, level: int) -> tuple[int, int]:
            size = depth = 0
            for name, count in Counter(_REFERENCE.findall(text)).items():
                if name in self.entities and name not in measured and level <= limits.ENTITY_DEPTH:
                    value = self.entities[name]
                    inner_size, inner_depth = size_and_depth(value, level + 1)
                    # Each reference and tag costs far more to parse than a character does.
                    own_size = len(value) + 20 * sum(map(value.count, "&<\n"))
                    measured[name] = own_size + inner_size, inner_depth + 1
                entity_size, entity_depth = measured.get(name, (0, 0))
                size, depth = size + count * entity_size, max(depth, entity_depth)
            if level + depth > limits.ENTITY_DEPTH:
                raise self.error(f"entities are nested more than {limits.ENTITY_DEPTH} deep, or in a circle")
            return size, depth

        whole = self.data.decode(self.encoding, "replace") if self.entities else ""
        if size_and_depth(whole, 0)[0] > limits.ENTITY_CHARACTERS:
            raise self.error(f"its entities expand to more than {limits.ENTITY_CHARACTERS:,} characters")


def _wide_encoding(data: bytes) -> str | None:
    """The byte order of UTF-16, by XML's own rule. Splices must be written in it."""
    orders = {b"\xff\xfe": "utf-16-le", b"<\0": "utf-16-le", b"\xfe\xff": "utf-16-be", b"\0<": "utf-16-be"}
    return orders.get(data[:2])


def parse(path: Path, data: bytes) -> Tree:
    if data.count(b"<") > limits.XML_TAGS:
        raise file_error(path, f"has more than {limits.XML_TAGS:,} tags. Split it into volumes.")
    builder = _Builder(path, data)
    try:
        builder.parser.Parse(data, True)
    except expat.ExpatError as error:
        fault = expat.ErrorString(error.code)
        cause = f"malformed XML: {fault}. {_REMEDIES.get(fault, 'Mend it in an XML editor')}."
        raise file_error(path, cause, error.lineno, error.offset + 1) from error
    except (LookupError, ValueError) as error:
        raise file_error(
            path, f"the encoding {builder.encoding} is not supported. Save it as UTF-8."
        ) from error
    finally:
        del builder.parser  # its handlers would keep the whole tree alive
    [root] = builder.top.elements()
    root.parent = None
    tree = Tree(root, builder.encoding, builder.prolog)
    if builder.undefined:
        names = " ".join(sorted(builder.undefined)[:10])
        tree.notices.append(f"These entities are defined outside the file and are shown by name: {names}")
    if builder.external:
        names = ", ".join(sorted(builder.external)[:10])
        tree.notices.append(f"Text in other files is not read. Open them one by one: {names}")
    return tree
