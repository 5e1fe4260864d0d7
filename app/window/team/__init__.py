"""Handing out work, merging it, notes and the scheme editor."""

from app.window.feature import Feature

FEATURES: tuple[type[Feature], ...] = ()
