"""Dictionaries as TEI: markup read as labels, and labels grouped into entries and written."""
