"""Seeded recipes that rebuild the models in resources/. They need the `neural` extra."""
