"""Cut the plain text of a dictionary into entries, with no training."""
