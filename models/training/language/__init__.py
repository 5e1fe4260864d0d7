"""The recipe for the language tagger: `python -m models.training.language`."""
