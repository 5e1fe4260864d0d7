"""Fonts and distances for one size of text."""

import re

from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QGuiApplication, QRawFont

# Best first. These have long s, superscript e and polytonic Greek.
_SERIF_FAMILIES = (
    *("Junicode", "Junicode Two Beta", "Gentium Plus", "Noto Serif", "Palatino Linotype", "Palatino"),
    *("Cambria", "Times New Roman", "Noto Serif Hebrew", "DejaVu Serif"),
)
_CYRILLIC = re.compile("[\u0400-\u04ff]")
_LINE_LENGTH = 36  # in ems: about 80 letters


def reading_font(size: int, sample: str = "") -> QFont:
    """A family that has the sample's script comes first: accents sit badly on borrowed letters."""
    families = [family for family in _SERIF_FAMILIES if QFontDatabase.hasFamily(family)]
    if len(_CYRILLIC.findall(sample)) > len(sample) / 10:
        families.sort(key=lambda name: not QRawFont.fromFont(QFont(name)).supportsCharacter(ord("ж")))
    font = QFont()
    font.setFamilies(families or ["serif"])
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setPixelSize(size)
    return font


class Typography:
    """Each line has room for its labels whether it has any or not, so labels never move the text."""

    def __init__(self, size: int, width: int, sample: str, *, two_layers: bool, keep_lines: bool) -> None:
        self.size, self.keep_lines = size, keep_lines
        self.font = reading_font(size, sample)
        self.caption_font = QGuiApplication.font()
        self.caption_font.setPixelSize(max(round(size * 0.53), 8))
        self.caption_metrics = QFontMetricsF(self.caption_font)
        self.caption_height = round(size * 0.6)
        self.ascent, self.descent = round(size * 0.88), round(size * 0.3)
        above = self.caption_height if two_layers else 0
        self.baseline = above + self.ascent  # from the top of a line
        self.line_height = self.baseline + self.descent + self.caption_height + (4 if two_layers else 1)
        self.passage_gap = round(size * 0.7)
        margin = round(size * 2.8)
        self.column = max(min(width - margin - size, size * _LINE_LENGTH), size * 6)
        self.left = max((width - self.column) // 2, margin)
