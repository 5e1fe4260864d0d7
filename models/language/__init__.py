"""The language tagger. Its entry points are in `tagger`."""
