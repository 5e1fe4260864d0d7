"""Taggers, forecasts, measures and the order of review."""
