"""The page image beside the text."""

from app.window.feature import Feature

FEATURES: tuple[type[Feature], ...] = ()
