"""The largest input that is accepted. docs/formats.md states these figures."""

FILE_BYTES = 200_000_000
XML_TAGS = 20_000_000
XML_DEPTH = 200
ENTITY_DEPTH = 20
ENTITY_CHARACTERS = 20_000_000
