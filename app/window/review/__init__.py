"""Review by doubt, and the audit that says when to stop."""

from app.window.feature import Feature

FEATURES: tuple[type[Feature], ...] = ()
