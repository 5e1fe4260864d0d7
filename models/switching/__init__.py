"""Measures of code-switching, and the data behind their charts."""
