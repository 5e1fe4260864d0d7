"""Language codes, however a file spells them."""

import re
from functools import cache

UNDETERMINED = "und"  # foreign, with the language left open
GREEK = ("grc", "el")
_CODE = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*")
_XML_LANGUAGE = re.compile(r"[A-Za-z]{1,8}(-[A-Za-z0-9]{1,8})*")

NAMES = {
    "de": "German",
    "la": "Latin",
    "fr": "French",
    "en": "English",
    "it": "Italian",
    "es": "Spanish",
    "nl": "Dutch",
    "pt": "Portuguese",
    "hr": "Croatian",
    "sl": "Slovene",
    "grc": "Greek",
    "el": "Modern Greek",
    "he": "Hebrew",
    "ar": "Arabic",
    "ru": "Russian",
    "sr": "Serbian",
    UNDETERMINED: "Other language",
}
# Older editions name their languages in words.
_BY_NAME = {name.lower(): code for code, name in NAMES.items()}


@cache
def canonical(code: str) -> str:
    """`lat`, `LAT`, `la-VA` and `latin` are all `la`. What is no code stays as it is."""
    code = code.strip().replace("_", "-")
    if code in NAMES or code.lower() in _BY_NAME:
        return _BY_NAME.get(code.lower(), code)
    if not _CODE.fullmatch(code):
        return code
    import langcodes  # slow to load, and most files never need it

    return langcodes.Language.get(code.split("-")[0].lower()).language or UNDETERMINED


def three_letters(code: str) -> str:
    """The ISO 639-3 code, where there is one."""
    import langcodes

    return (
        langcodes.Language.get(code).to_alpha3() if len(code) == 2 and langcodes.tag_is_valid(code) else code
    )


def is_code(code: str) -> bool:
    """Whether `xml:lang` may hold this."""
    return bool(_XML_LANGUAGE.fullmatch(code))


def name_of(code: str) -> str:
    return NAMES.get(code, code)
