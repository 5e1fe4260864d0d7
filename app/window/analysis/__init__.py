"""Charts and figures: the model panel, the measures and the forecasts."""

from app.window.feature import Feature

FEATURES: tuple[type[Feature], ...] = ()
