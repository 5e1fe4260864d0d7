"""Correcting the text itself."""

from app.window.feature import Feature

FEATURES: tuple[type[Feature], ...] = ()
