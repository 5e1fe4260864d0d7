"""The page image beside the text."""

from app.window.facsimile.page_images import PageImages
from app.window.feature import Feature

FEATURES: tuple[type[Feature], ...] = (PageImages,)
