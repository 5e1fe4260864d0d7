"""Charts and figures: the model panel, the measures and the forecasts."""

from app.window.analysis.figures import Figures
from app.window.analysis.forecast import Forecast
from app.window.analysis.measures import Measures
from app.window.analysis.model import ModelPanel
from app.window.feature import Feature

FEATURES: tuple[type[Feature], ...] = (ModelPanel, Measures, Forecast, Figures)
