"""Correcting the text itself."""

from app.window.emending.carrying import Carrying
from app.window.emending.correcting import Correcting
from app.window.emending.listing import Listing
from app.window.feature import Feature

FEATURES: tuple[type[Feature], ...] = (Correcting, Listing, Carrying)
