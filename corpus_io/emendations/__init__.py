"""Corrections of the text itself. `document.text` never changes: a new reading is a label on its token."""
