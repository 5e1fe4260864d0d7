"""TEI as a tree of byte positions, and the reading text that maps back to it."""
