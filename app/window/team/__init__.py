"""Handing out work, merging it, notes and the scheme editor."""

from app.window.feature import Feature
from app.window.team.handing import Handing
from app.window.team.merging import Merging
from app.window.team.noting import Noting
from app.window.team.scheme_editing import SchemeEditing
from app.window.team.settling import Settling

FEATURES: tuple[type[Feature], ...] = (Handing, Merging, Settling, Noting, SchemeEditing)
