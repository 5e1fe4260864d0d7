"""Widgets around the text."""
