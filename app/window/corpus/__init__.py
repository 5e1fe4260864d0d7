"""Many books as one project: the library, the concordance and corpus export."""

from app.window.feature import Feature

FEATURES: tuple[type[Feature], ...] = ()
