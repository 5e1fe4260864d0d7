"""Review by doubt, and the audit that says when to stop."""

from app.window.feature import Feature
from app.window.review.auditing import Auditing
from app.window.review.doubting import Doubting
from app.window.review.guiding import Guiding

FEATURES: tuple[type[Feature], ...] = (Guiding, Doubting, Auditing)
