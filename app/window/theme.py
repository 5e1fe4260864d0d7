"""Light and dark colours."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette


@dataclass(frozen=True)
class Theme:
    is_dark: bool
    paper: str
    ink: str
    faint: str
    panel: str
    rule: str
    accent: str
    warning: str
    success: str


LIGHT = Theme(False, "#fdfbf7", "#211d19", "#6f685f", "#f2eee7", "#dad3c7", "#1f5fa8", "#fbeec8", "#dfeee0")
DARK = Theme(True, "#1c1d20", "#e4e0d8", "#9c988f", "#26282c", "#3e4147", "#7db4f0", "#4a3e1c", "#24402e")


def named(name: str) -> Theme:
    if name == "system":
        return DARK if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT
    return DARK if name == "dark" else LIGHT


@cache
def blend(under: str, over: str, share: float) -> QColor:
    below, above = QColor(under), QColor(over)
    channels = [(below.red(), above.red()), (below.green(), above.green()), (below.blue(), above.blue())]
    red, green, blue = (round(low + (high - low) * share) for low, high in channels)
    return QColor(red, green, blue)


def label_ink(theme: Theme, colour: str) -> QColor:
    """A label's colour, moved towards the ink until small text in it is legible."""
    return blend(colour, theme.ink, 0.45 if theme.is_dark else 0.3)


def palette_of(theme: Theme) -> QPalette:
    palette = QPalette(QColor(theme.panel), QColor(theme.panel))
    role = QPalette.ColorRole
    colours = {
        theme.ink: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        theme.paper: (role.Base, role.ToolTipBase, role.HighlightedText),
        theme.panel: (role.AlternateBase,),
        theme.faint: (role.PlaceholderText,),
        theme.rule: (role.Mid,),
        theme.accent: (role.Highlight, role.Link, role.Accent),
    }
    for colour, roles in colours.items():
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in colours[theme.ink]:
        palette.setColor(QPalette.ColorGroup.Disabled, each, blend(theme.panel, theme.ink, 0.4))
    return palette


def check_box_palette(theme: Theme) -> QPalette:
    """Fusion outlines a box in a darker shade of the window, which cannot be seen on a dark one."""
    palette = palette_of(theme)
    if theme.is_dark:
        palette.setColor(QPalette.ColorRole.Base, blend(theme.panel, theme.ink, 0.3))
    return palette
