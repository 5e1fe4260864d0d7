"""Users' text as XML text, and the header of a new TEI file."""

import re
from collections.abc import Mapping

from corpus_io.languages import UNDETERMINED, is_code
from corpus_io.tei.vocabulary import NAMESPACE

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def escape(text: str) -> str:
    """Control characters, which XML cannot hold in any form, become a space or U+FFFD."""
    text = _FORBIDDEN.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def attributes(values: Mapping[str, str]) -> str:
    """Attributes, each after a space. Empty ones are left out."""
    quoted = {name: escape(value).replace('"', "&quot;") for name, value in values.items() if value}
    return "".join(f' {name}="{value}"' for name, value in quoted.items())


def language_code(label: str) -> str:
    """A label as `xml:lang` may hold it."""
    return label if is_code(label) else UNDETERMINED


def new_tei(title: str, source_description: str, content: str) -> bytes:
    """A whole file. `source_description` and `content` are XML already."""
    return f"""{DECLARATION}<TEI xmlns="{NAMESPACE}">
<teiHeader>
  <fileDesc>
    <titleStmt><title>{escape(title)}</title></titleStmt>
    <publicationStmt><p>Exported from Antiqua.</p></publicationStmt>
    <sourceDesc>{source_description}</sourceDesc>
  </fileDesc>
</teiHeader>
{content}
</TEI>
""".encode()
