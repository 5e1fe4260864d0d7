"""Forecasts of code-switching: for a whole book, and for the next character."""
