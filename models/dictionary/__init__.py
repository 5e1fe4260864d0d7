"""Taggers for the language and the structure of dictionary entries."""
