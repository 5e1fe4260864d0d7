"""The `thorough` recipe: a small head on the cached vectors of a pretrained encoder.

Only `location` may be imported without the `neural` extra, or in the window's process.
"""
