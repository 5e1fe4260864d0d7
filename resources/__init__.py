"""Data that ships with Antiqua: schemes, the key map, models, samples and the icon."""

from pathlib import Path

FOLDER = Path(__file__).parent
